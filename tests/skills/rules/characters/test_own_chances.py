"""What a character rolls when no chance is typed, and what their scores add."""

from dataclasses import replace

import pytest

from skills.rules import LEVEL, Gives, TableRow, with_settings
from tests.skills.rules.characters.parties import (
    EXPERT,
    MASTER,
    MIDDLE_ROAD,
    SIMPLE_SKILLS,
    SKILLED,
    character,
    grant,
    ranks,
    sheet,
)

RANGERS = TableRow("Tracking", "Ranger", LEVEL, Gives.CHANCE, ((2, "40%"), (5, "60%")))


def for_everyone(chance):
    return TableRow("Tracking", "", LEVEL, Gives.CHANCE, ((1, chance),))


def tracking(who, *rows, **facts):
    """The character's own chance in Tracking, under the Middle Road with these rows."""
    line = sheet(who, rules=replace(MIDDLE_ROAD, tables=rows), **facts).chances.get("Tracking")
    return line and line.text


@pytest.mark.parametrize(("level", "chance"), [(1, None), (2, "40%"), (4, "40%"), (5, "60%"), (20, "60%")])
def test_a_row_s_step_holds_until_the_next_and_the_class_s_own_rank_adds_nothing(level, chance):
    assert tracking(character("Wren", "Ranger", level=level), RANGERS) == chance


def test_a_row_is_only_for_its_class():
    assert tracking(character("Wren", "Fighter", level=5), RANGERS) is None


@pytest.mark.parametrize(
    ("printed", "rank", "chance"),
    [("50%", SKILLED, "65%"), ("50%", EXPERT, "75%"), ("50%", MASTER, "90%"), ("2-in-6", SKILLED, "3-in-6")],
)
def test_a_rank_adds_its_bonus_to_a_row_s_chance(printed, rank, chance):
    assert tracking(character(), for_everyone(printed), grants=[grant("Tracking", rank)]) == chance


def test_a_background_adds_its_bonus_to_a_class_s_row():
    assert tracking(character("Wren", "Ranger", level=2, background="Hunter"), RANGERS) == "55%"


@pytest.mark.parametrize(("level", "chance"), [(2, "3-in-6"), (5, "60%")])
def test_of_two_rows_the_likelier_counts(level, chance):
    # A ranger is skilled, which makes everyone's 2-in-6 into 3-in-6. That beats 40%, but not 60%.
    assert tracking(character("Wren", "Ranger", level=level), RANGERS, for_everyone("2-in-6")) == chance


def test_a_race_s_row_adds_to_a_class_s_chance():
    elves = TableRow("Tracking", "Elf", LEVEL, Gives.ADD, ((1, 10),))
    assert tracking(character("Wren", "Ranger", level=2, race="Elf"), RANGERS, elves) == "50%"


@pytest.mark.parametrize(("scores", "chance"), [({"wis": 12}, "1-in-6"), ({"wis": 13}, "2-in-6"), ({}, "1-in-6")])
def test_a_row_can_go_by_a_score(scores, chance):
    row = TableRow("Tracking", "", "wis", Gives.CHANCE, ((3, "1-in-6"), (13, "2-in-6")))
    assert tracking(character(scores=scores), row) == chance


def test_a_chance_on_the_sheet_stands_as_written_though_a_row_is_better():
    assert tracking(character("Wren", "Ranger", level=5, chances={"Tracking": "10%"}), RANGERS) == "10%"


@pytest.mark.parametrize(
    ("rules", "scores_by_modifier"),
    [
        (MIDDLE_ROAD, {-3: (1, 3), -2: (4, 5), -1: (6, 8), 0: (9, 12), 1: (13, 15), 2: (16, 17), 3: (18, 25)}),
        (SIMPLE_SKILLS, {-1: (3, 8), 0: (9, 12), 1: (13, 18)}),
    ],
)
def test_a_score_gives_its_band_s_modifier_and_a_blank_gives_none(rules, scores_by_modifier):
    for modifier, (lowest, highest) in scores_by_modifier.items():
        scores = sheet(character(scores={"str": lowest, "dex": highest}), rules=rules).scores
        shown = {score.ability: score.modifier for score in scores}
        assert (shown["str"], shown["dex"], shown["wis"]) == (modifier, modifier, 0)


@pytest.mark.parametrize(
    ("calling", "skill", "rank", "added"),
    [("Thief", "Hide", "trained", 3), ("Thief", "Athletics", None, -1), ("Fighter", "Hide", None, -1)],
)
def test_thieves_alone_add_half_their_level_rounded_down_and_only_to_thievery(calling, skill, rank, added):
    wren = sheet(character("Wren", calling, level=7), rules=with_settings(SIMPLE_SKILLS, {"thieves_add_level": 1}))
    side = wren.aptitudes.side(wren.aptitudes.party.skills[skill], "dex")
    assert (ranks(wren).get(skill), sum(term.amount for term in side.terms)) == (rank, added)
    assert wren.points_left == 3
