"""Points, which Simple Skills calls picks."""

from dataclasses import replace

import pytest

from skills.rules import Source, pick_fault, with_settings
from tests.skills.rules.characters.parties import SIMPLE_SKILLS, character, course, grant, party, ranks, sheet

UNTRAINED, TRAINED = 0, 1


def picks(*skills):
    return [grant(skill, TRAINED, Source.PICK, order=order) for order, skill in enumerate(skills, start=1)]


def at_level(level, day=0, rules=SIMPLE_SKILLS, **facts):
    return sheet(character(level=level), day, rules=rules, **facts)


def fault_in_picking(skill, wren, rules=SIMPLE_SKILLS):
    return pick_fault(rules.system, wren, party(rules=rules).skills[skill], wren.points_left)


def test_a_pick_comes_at_level_1_and_every_three_levels_after():
    assert [at_level(level).points_left for level in range(11)] == [0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4]


def test_a_setting_brings_picks_at_levels_1_3_6_and_9():
    rules = with_settings(SIMPLE_SKILLS, {"second_pick_level": 3})
    assert [at_level(level, rules=rules).points_left for level in range(1, 10)] == [1, 1, 2, 2, 2, 3, 3, 3, 4]


def test_the_middle_road_has_no_points():
    assert sheet(character(level=9)).points_left is None


def test_a_pick_trains_a_skill_and_the_rest_are_saved():
    wren = at_level(7, grants=picks("Arcana"))
    assert (ranks(wren), wren.points_left) == ({"Arcana": "trained"}, 2)


@pytest.mark.parametrize(("level", "overspent"), [(3, 1), (4, 0)])
def test_a_lost_level_flags_the_excess_and_regaining_it_gives_no_second_pick(level, overspent):
    wren = at_level(level, grants=picks("Arcana", "Social"))
    assert ranks(wren) == {"Arcana": "trained", "Social": "trained"}
    assert (wren.points_left, wren.points_overspent) == (0, overspent)


def test_a_pick_that_the_referee_takes_away_can_be_spent_again():
    wren = at_level(1, grants=[*picks("Arcana"), grant("Arcana", UNTRAINED, order=2)])
    assert (ranks(wren), wren.points_left) == ({}, 1)


def test_neither_a_course_nor_the_referee_s_gift_uses_a_pick():
    wren = at_level(1, day=30, courses=[course("Focus")], grants=[grant("Social", TRAINED)])
    assert (ranks(wren), wren.points_left) == ({"Focus": "trained", "Social": "trained"}, 1)


def test_a_skill_is_picked_only_once():
    wren = at_level(4, grants=picks("Arcana"))
    assert fault_in_picking("Social", wren) is None
    assert fault_in_picking("Arcana", wren).field == "skill"


def test_nothing_is_picked_without_a_point():
    assert fault_in_picking("Social", at_level(3, grants=picks("Arcana"))).field == "skill"


@pytest.mark.parametrize(("terms", "first_level"), [({"level": 5}, 5), ({"points": 2}, 4)])
def test_a_rank_waits_for_the_level_and_the_points_that_it_needs(terms, first_level):
    untrained, trained = SIMPLE_SKILLS.system.ranks
    rules = replace(SIMPLE_SKILLS, system=replace(SIMPLE_SKILLS.system, ranks=(untrained, replace(trained, **terms))))
    assert fault_in_picking("Arcana", at_level(first_level - 1, rules=rules), rules).field == "skill"
    assert fault_in_picking("Arcana", at_level(first_level, rules=rules), rules) is None
