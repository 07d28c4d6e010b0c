"""What a character rolls with nothing typed, as presets and books are put together and changed."""

from dataclasses import replace
from fractions import Fraction
from itertools import permutations

import pytest

from skills.rules import (
    BOOKS,
    PRESETS,
    Gives,
    TableRow,
    points_earned,
    rank_cost,
    read_own_chance,
    read_referee_roll,
    switched_to,
    throw_referee_roll,
    with_book,
    with_class_renamed,
)
from skills.rules.systems.presets.common import BACKGROUNDS
from tests.factories import dice, refused
from tests.skills.rules.characters.parties import (
    MIDDLE_ROAD,
    SKILLED,
    character,
    grant,
    prepared,
    ranks,
    rules_of,
    sheet,
    table,
)

FIGHTER = character()
THIEF = character("Wren", "Thief")


def success(who, skill, rules, **facts):
    return prepared(table(who, rules=rules, **facts), skill).odds.success


def skill_in(rules, name):
    return next(skill for skill in rules.skills if skill.name == name)


@pytest.mark.parametrize(
    ("preset", "book", "skill", "expected"),
    [
        ("middle-road", "", "Pick Locks", "2/6"),
        ("middle-road", "", "Hear Noise", "1/6"),
        ("middle-road", "bx", "Pick Locks", "5/100"),
        ("middle-road", "bx", "Stonework", "1/6"),
        # The untrained take 1 off 2d6, so Hard needs a 10 here, and Tricky a 9 and Hard an 11 below.
        ("simple-2d6", "bx", "Pick Locks", "6/36"),
        ("2d6-levels", "", "Pick Locks", "10/36"),
        ("2d6-levels", "bx", "Pick Locks", "3/36"),
        ("by-the-book", "bx", "Pick Locks", "5/100"),
        ("roll-under", "bx", "Pick Locks", "5/100"),
        ("pips", "bx", "Pick Locks", "1/6"),
        ("d6-target", "bx", "Pick Locks", "1/6"),
    ],
)
def test_the_unskilled_roll_the_fallback(preset, book, skill, expected):
    assert success(FIGHTER, skill, rules_of(preset, book)) == Fraction(expected)


def test_a_total_can_still_be_asked_for():
    assert prepared(table(FIGHTER), "Lore", "total").odds is None


@pytest.mark.parametrize(("thieves", "expected"), [(True, "20/100"), (False, "4/8")])
def test_a_fighter_who_learns_to_pick_locks_has_a_better_chance(thieves, expected):
    rules = rules_of("middle-road", "bx", thieves)
    assert success(FIGHTER, "Pick Locks", rules, grants=[grant("Pick Locks", SKILLED)]) == Fraction(expected)


@pytest.mark.parametrize("book", BOOKS)
def test_a_book_without_its_thieves_leaves_the_middle_road_s_thief_her_die(book):
    roster = table(character("Wren", "Thief", level=5, race="Elf"), rules=rules_of("middle-road", book, False))
    assert prepared(roster, "Open Locks").reading == "Roll d10, needing 5 or more (Fair)."


def test_a_thief_listens_on_his_own_chance_under_swords_and_wizardry():
    rules = rules_of("simple-2d6", "swords-wizardry")
    listen = next(check for check in rules.saved_checks if check.name == "Listen")
    assert prepared(table(THIEF, rules=rules), listen.skill, listen.chance).odds.success == Fraction(3, 6)


@pytest.mark.parametrize(
    ("book", "faces", "total", "result"),
    [
        ("", (5, 5), 11, "Willing to talk"),
        ("bx", (5, 5), 11, "Willing to talk"),
        ("basic-fantasy", (5, 5), 12, "Glad to help"),
        ("basic-fantasy", (2, 3), 7, "Ill disposed, and may fight"),
        ("osric", (51,), 76, "Friendly"),
    ],
)
def test_a_reaction_has_its_book_s_bands_and_charisma_modifiers(book, faces, total, result):
    rules = rules_of("middle-road", book)
    reaction = read_referee_roll(next(roll for roll in rules.referee_rolls if roll.name == "Reaction"))
    roster = table(character(scores={"cha": 16}), rules=rules)
    roll = throw_referee_roll(roster, replace(reaction, character="Wren"), dice(*faces))
    assert (roll.total, roll.verdict) == (total, result)


def test_a_jeweller_makes_jewellery_and_every_background_has_listed_skills():
    assert ranks(sheet(character(background="Jeweller"))) == {"Appraisal": "skilled", "Jewellery": "skilled"}
    for background, skills in BACKGROUNDS.items():
        assert set(ranks(sheet(character(background=background)))) == set(skills)


def test_an_addition_is_named_for_what_it_goes_by():
    rows = (
        TableRow("Lore", "Thief", "level", Gives.CHANCE, ((1, "50%"),)),
        TableRow("Lore", "Thief", "dex", Gives.ADD, ((9, -20),)),
        TableRow("Lore", "", "level", Gives.ADD, ((1, 3),)),
    )
    roster = table(replace(THIEF, scores={"dex": 9}), rules=replace(MIDDLE_ROAD, tables=rows))
    assert "33 or less: 50% as a Thief, with −20 for DEX 9 and +3 for everyone" in prepared(roster, "Lore").reading


def test_a_sheet_says_when_a_chance_includes_a_rank_s_bonus():
    line = sheet(THIEF, rules=rules_of("middle-road", "bx", thieves=False)).chances["Hear Noise"]
    assert (line.text, line.why, line.is_common) == ("2-in-6", "1-in-6 like anyone, +1 for skilled", False)


@pytest.mark.parametrize(("printed", "advised"), [("1-2", "1-2 on d6"), ("18+", "d20 18+"), ("35", "35%")])
def test_a_cell_typed_as_a_book_prints_it_gets_advice_that_works(printed, advised):
    with refused(field="chance", naming=[f"“{advised}”"]):
        read_own_chance(printed, {})
    assert read_own_chance(advised, {}).dice


def test_level_0_has_what_everyone_and_the_race_have_but_nothing_of_a_class():
    apprentice = character("Wren", "Thief", level=0, race="Dwarf")
    rules = rules_of("by-the-book", "bx")
    odds = [success(apprentice, skill, rules) for skill in ("Find Secret Doors", "Hear Noise", "Climb")]
    assert odds == [Fraction(1, 6), Fraction(2, 6), Fraction(5, 100)]


def test_a_class_s_row_goes_by_the_level_in_that_class():
    both = character("Wren", "Fighter/Thief", level=7, levels={"Fighter": 7, "Thief": 3})
    assert success(both, "Pick Locks", rules_of("by-the-book", "bx")) == Fraction(25, 100)
    assert ranks(sheet(both))["Pick Locks"] == "skilled"


@pytest.mark.parametrize(("score", "points"), [(5, 4), (10, 4), (16, 6)])
def test_a_good_ability_adds_to_the_first_points(score, points):
    assert points_earned(rules_of("roll-under").system, character(scores={"int": score})) == points


def test_a_skill_s_first_rank_costs_the_least_that_fits():
    system = rules_of("2d6-levels").system
    lore = replace(skill_in(MIDDLE_ROAD, "Lore"), cost={"": 4, "Cleric": 3})
    cleric = character("Odile", "Fighter/Cleric")
    assert [rank_cost(system, who, lore, rank) for who, rank in ((FIGHTER, 1), (cleric, 1), (cleric, 2))] == [4, 3, 2]


def test_a_renamed_class_never_leaves_a_skill_with_two_costs_for_one_name():
    rules = replace(MIDDLE_ROAD, skills=(replace(skill_in(MIDDLE_ROAD, "Lore"), cost={"priest": 2, "Cleric": 1}),))
    assert with_class_renamed(rules, "Cleric", "Priest").skills[0].cost == {"Priest": 1}


def test_after_a_switch_to_target_on_a_d6_points_can_buy_thief_skills():
    assert not any(skill.thievery for skill in switched_to(MIDDLE_ROAD, PRESETS["d6-target"]).skills)


@pytest.mark.parametrize("preset", PRESETS)
def test_switching_by_way_of_any_two_presets_gives_a_preset_its_own_skills(preset):
    wanted = rules_of(preset, "bx")
    for first, second in permutations(PRESETS, 2):
        rules = switched_to(switched_to(rules_of(first, "bx"), PRESETS[second]), PRESETS[preset])
        assert rules.system == wanted.system
        for skill in PRESETS[preset].rules.skills:
            got, usual = skill_in(rules, skill.name), skill_in(wanted, skill.name)
            for field in ("ability", "resisted_by", "fallback", "thievery"):
                assert getattr(got, field) == getattr(usual, field), (first, second, skill.name, field)


def test_a_switch_keeps_what_the_referee_chose_for_a_skill():
    chosen = replace(skill_in(MIDDLE_ROAD, "Hide"), ability="cha", resisted_by="Lore", fallback="10%")
    switched = switched_to(replace(MIDDLE_ROAD, skills=(chosen,)), PRESETS["simple-2d6"])
    assert skill_in(switched, "Hide") == chosen


@pytest.mark.parametrize("book", BOOKS)
def test_one_book_leaves_nothing_of_another_in_the_odds(book):
    wanted = rules_of("middle-road", "bx", thieves=False)
    rules = with_book(rules_of("middle-road", book), BOOKS["bx"], thieves=False)
    assert (rules.system, rules.tables, rules.referee_rolls) == (wanted.system, wanted.tables, wanted.referee_rolls)
    assert all(skill_in(rules, skill.name).fallback == skill.fallback for skill in wanted.skills)
