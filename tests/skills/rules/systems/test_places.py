"""Places in presets, books and the rules file, and the tables that a referee pastes."""

from dataclasses import replace

import pytest

from skills.rules import (
    BOOKS,
    PRESETS,
    RefereeRollRequest,
    RulesFault,
    die_for,
    read_rules,
    switched_to,
    with_book,
    write_rules,
)
from skills.rules.checks.amounts import with_dice_thrown
from tests.factories import refused

MIDDLE_ROAD = PRESETS["middle-road"].rules


def place(rules, name):
    return next(each for each in rules.places if each.name == name)


@pytest.mark.parametrize(
    ("book", "every", "rest", "torch", "lost_in_swamp", "is_house"),
    [
        ("bx", 2, 6, "6", "3-in-6", False),
        ("basic-fantasy", 3, None, "1d4+4", "3-in-6", False),
        ("osric", 3, 6, "6", "3-in-6", False),
        ("swords-wizardry", 2, None, "6", "60%", True),
        ("labyrinth-lord", 2, 6, "6", "3-in-6", True),
    ],
)
def test_each_book_brings_its_own_in_place_of_the_last(book, every, rest, torch, lost_in_swamp, is_house):
    rules = with_book(with_book(MIDDLE_ROAD, BOOKS["swords-wizardry"]), BOOKS[book])
    dungeon = place(rules, "Dungeon")
    assert (dungeon.rolls[0].every, dungeon.rest_every, dungeon.house) == (every, rest, is_house)
    assert (rules.lights[0].turns, place(rules, "Swamp").rolls[0].chance) == (torch, lost_in_swamp)
    assert rules.places == with_book(MIDDLE_ROAD, BOOKS[book]).places


def test_with_no_book_everything_is_marked_as_house():
    assert all(each.house for each in (*MIDDLE_ROAD.places, *MIDDLE_ROAD.lights))


def test_a_book_leaves_a_place_that_the_referee_has_changed():
    own = replace(place(MIDDLE_ROAD, "Dungeon"), rest_every=4)
    assert place(with_book(replace(MIDDLE_ROAD, places=(own,)), BOOKS["osric"]), "Dungeon") == own


def test_a_switch_of_system_gives_the_guide_that_systems_skill_and_chance():
    lost, forage, _ = place(switched_to(MIDDLE_ROAD, PRESETS["simple-2d6"]), "Woods").rolls
    assert (lost.skill, lost.chance, forage.skill, forage.chance) == (
        "Nature/Outdoors",
        "2-in-6",
        "Nature/Outdoors",
        "",
    )


def test_a_file_with_no_places_leaves_them_less_any_roll_that_it_takes_away():
    file = write_rules(MIDDLE_ROAD) | {"referee_rolls": []}
    del file["places"]
    rules = read_rules(file, MIDDLE_ROAD)
    assert len(rules.places) == len(MIDDLE_ROAD.places) and place(rules, "Dungeon").rolls[0].then == ()


@pytest.mark.parametrize(
    "faulty",
    [
        {"step": "week"},
        {"step": "day", "rest_every": 6},
        {"rolls": [{"name": "Ghouls"}]},
        {"rolls": [{"name": "Ghouls", "chance": "often"}]},
        {"rolls": [{"name": "Ghouls", "chance": "1-in-6", "every": 0}]},
        {"rolls": [{"name": "Ghouls", "chance": "1-in-6", "then": ["Nothing"]}]},
        {"rolls": [{"name": "Lost", "chance": "1-in-6", "hazard": True}]},
        {"rolls": [{"name": "Lost", "skill": "Lore", "hazard": True}]},
        {"rolls": [{"name": "Morale"}] * 2},
        {"rolls": [{"name": f"Roll {number}", "chance": "5%"} for number in range(7)]},
    ],
)
def test_a_place_that_cannot_be_played_is_refused_where_its_fault_is(faulty):
    with refused(RulesFault, naming=["In places, row 1"]):
        read_rules(write_rules(MIDDLE_ROAD) | {"places": [{"name": "Crypt", **faulty}]})


@pytest.mark.parametrize(
    "pasted",
    [
        "1 2d4 goblins\n2 A wight\n3 1d6 rats",
        "d3\tMonster\r\n1\t2d4 goblins\r\n2\tA wight\r\n3\t1d6 rats\r\n",
        "| Roll | Monster |\n|---|:--|\n| 1 | 2d4 goblins |\n| 2 | A wight |\n| 3 | 1d6 rats |",
        "2d4 goblins\n\nA wight\n1d6 rats",
        "- 2d4 goblins\n- A wight\n- 1d6 rats",
        "| What is met |\n|---|\n| **2d4 goblins** |\n| A wight |\n| 1d6 rats |",
        "d6 Monster\n2d4 goblins\nA wight\n1d6 rats",
        "Monster\tNo.\n1 2d4 goblins\n2 A wight\n3 1d6 rats",
        "1d3 In the barrow\n1 2d4 goblins\n2 A wight\n3 1d6 rats",
        "1\n2d4 goblins\n2\nA wight\n3\n1d6 rats",
    ],
)
def test_a_table_reads_the_same_however_it_is_pasted(pasted):
    results = RefereeRollRequest("Barrow", die_for(pasted)).with_list(pasted).results
    assert die_for(pasted) == "d3"
    assert [(each.total, each.text) for each in results] == [(1, "2d4 goblins"), (2, "A wight"), (3, "1d6 rats")]


@pytest.mark.parametrize("lines", [["1d6 goblins", "1 ogre", "2 trolls"], ["1 ogre", "1d6 rats", "3 wolves"]])
def test_a_number_of_monsters_is_no_total_and_no_heading(lines):
    pasted = "\n".join(lines)
    assert [each.text for each in RefereeRollRequest("Barrow", die_for(pasted)).with_list(pasted).results] == lines


def test_plain_lines_start_at_the_lowest_total_and_must_fit_the_dice():
    assert RefereeRollRequest("Barrow", "2d2").with_list("Rats\nBats\nCats").results[0].total == 2
    with refused(field="results"):
        RefereeRollRequest("Barrow", "d6").with_list("Rats\nBats")


@pytest.mark.parametrize(
    ("text", "thrown"),
    [
        ("2d4 goblins", "4 goblins (2d4)"),
        ("d6+1 orcs with 1d4x1,000 gp.", "3 orcs with 2,000 gp (d6+1, 1d4x1,000)"),
        ("A troll [2d6 damage]", "A troll [2d6 damage]"),
        ("Goblin 2d4 HD 1 Dmg 1d4/1d6", "Goblin 4 HD 1 Dmg 1d4/1d6 (2d4)"),
        ("A dart for 1d4+1 damage", "A dart for 1d4+1 damage"),
        ("1d4+1gp, or 1d6 × 10sp", "3gp, or 20sp (1d4+1, 1d6 × 10)"),
        ("Room d12b, and 999d6 bees", "Room d12b, and 999d6 bees"),
    ],
)
def test_dice_in_a_text_are_thrown_once(text, thrown):
    assert with_dice_thrown(text, lambda sides: 2) == thrown == with_dice_thrown(thrown, lambda sides: 1)
