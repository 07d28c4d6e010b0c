"""Where ranks come from: the highest source counts, and sources never add."""

import pytest

from skills.rules import Source
from tests.skills.rules.characters.parties import (
    EXPERT,
    SIMPLE_SKILLS,
    SKILLED,
    UNSKILLED,
    character,
    course,
    grant,
    ranks,
    sheet,
)

THIEVERY = ("Pick Pockets", "Hide", "Move Silently", "Find and Remove Traps", "Pick Locks", "Climb", "Hear Noise")


@pytest.mark.parametrize(
    ("level", "rank"), [(1, "skilled"), (4, "skilled"), (5, "expert"), (8, "expert"), (9, "master"), (20, "master")]
)
def test_a_thief_rises_with_level_in_thievery_alone(level, rank):
    thief = character("Wren", "Thief", level=level, background="Scribe")
    assert ranks(sheet(thief)) == dict.fromkeys(THIEVERY, rank) | {"Lore": "skilled", "Penmanship": "skilled"}


@pytest.mark.parametrize(("calling", "held"), [("Ranger", {"Tracking": "skilled"}), ("Fighter", {})])
def test_no_other_class_rises_with_level(calling, held):
    assert ranks(sheet(character("Wren", calling, level=12))) == held


@pytest.mark.parametrize("calling", ["ranger/thief", "THIEF / Ranger"])
def test_two_classes_count_as_both_in_any_letter_case(calling):
    assert ranks(sheet(character("Wren", calling))) == dict.fromkeys((*THIEVERY, "Tracking"), "skilled")


def test_a_class_and_a_background_do_not_add():
    hunter = character("Wren", "Ranger", background="Hunter")
    assert ranks(sheet(hunter)) == {"Tracking": "skilled", "Woodcraft": "skilled"}


def test_a_sheet_says_where_each_rank_came_from():
    wren = character("Wren", "Thief", background="Hunter")
    lines = sheet(wren, 120, grants=[grant("Lore", EXPERT)], courses=[course("Riding", EXPERT)]).skills
    assert [lines[skill].standing.source for skill in ("Hide", "Woodcraft", "Lore", "Riding")] == [
        Source.CLASS,
        Source.BACKGROUND,
        Source.REFEREE,
        Source.TRAINING,
    ]


@pytest.mark.parametrize(("day", "rank"), [(29, None), (30, "skilled"), (119, "skilled"), (120, "expert")])
def test_each_rank_of_a_course_arrives_as_its_days_are_done(day, rank):
    assert ranks(sheet(character(), day, courses=[course(rank=EXPERT)])).get("Tracking") == rank


def test_a_lost_level_lowers_a_thief_s_ranks_and_leaves_what_was_trained():
    def hide_and_climb(level):
        held = ranks(sheet(character("Wren", "Thief", level=level), 120, courses=[course("Hide", EXPERT)]))
        return held["Hide"], held["Climb"]

    assert hide_and_climb(9) == ("master", "master")
    assert hide_and_climb(4) == ("expert", "skilled")


@pytest.mark.parametrize(("day", "rank"), [(9, "skilled"), (10, "expert")])
def test_the_referee_s_rank_replaces_an_opening_one_from_its_day(day, rank):
    grants = [grant("Lore", SKILLED, Source.OPENING, day=None), grant("Lore", EXPERT, day=10, order=2)]
    assert ranks(sheet(character(), day, grants=grants)) == {"Lore": rank}


def test_the_referee_can_take_away_a_rank_that_was_trained():
    facts = {"courses": [course()], "grants": [grant("Tracking", UNSKILLED, day=30, order=2)]}
    assert ranks(sheet(character(), 30, **facts)) == {}


def test_training_never_lowers_a_rank():
    facts = {"courses": [course()], "grants": [grant("Tracking", EXPERT, day=10, order=2)]}
    assert ranks(sheet(character(), 30, **facts)) == {"Tracking": "expert"}


@pytest.mark.parametrize(("level", "rank"), [(4, None), (5, "expert")])
def test_a_class_s_rank_that_the_referee_set_aside_returns_only_when_it_rises(level, rank):
    set_aside = grant("Hide", UNSKILLED, overrules=SKILLED)
    assert ranks(sheet(character("Wren", "Thief", level=level), grants=[set_aside])).get("Hide") == rank


def test_neither_class_nor_background_teaches_under_simple_skills():
    assert ranks(sheet(character("Wren", "Thief", level=9, background="Hunter"), rules=SIMPLE_SKILLS)) == {}
