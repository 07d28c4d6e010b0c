"""Courses under a ladder that gives days for some ranks, and leaves others to the referee."""

import pytest

from skills.rules import TeacherChoice
from skills.rules.systems.offers import DaysNeeded
from tests.factories import refused
from tests.house_rules import house_file, upload

RANKS = [
    {"name": "green", "dice": "d6"},
    {"name": "handy", "dice": "d8", "days": 10, "price": 100, "teacher": "deft"},
    {"name": "deft", "dice": "d10"},
    {"name": "grand", "dice": "d12"},
]
SAGE = TeacherChoice(name="Sage", rank="grand")


@pytest.fixture
def house(game):
    upload(game, house_file(ranks=RANKS))
    return game


def test_a_timed_rank_has_its_own_days_price_and_teacher(house):
    with refused(field="teacher"):
        house.enrol(house.wren, teacher=None)
    course = house.course(house.enrol(house.wren, teacher=SAGE))
    assert (course.end, course.price) == (10, 100)


def test_the_referee_names_the_days_if_any_rank_has_none(house):
    with refused(DaysNeeded, field="days"):
        house.enrol(house.wren, rank="deft", teacher=SAGE)
    with refused(field="days", naming=["11 days"]):
        house.enrol(house.wren, rank="deft", teacher=SAGE, days=10)


def test_the_days_named_are_shared_among_the_ranks_that_have_none(house):
    course = house.course(house.enrol(house.wren, rank="grand", teacher=SAGE, days=31))
    assert course.gains == (("handy", 10), ("deft", 20), ("grand", 31))


def test_a_rank_with_no_days_needs_no_teacher_and_costs_what_is_named(house):
    house.set_rank(house.wren, "handy")
    house.enrol(house.wren, teacher=None, days=5, price=40)
    house.advance(5)
    assert (house.rank(house.wren), house.gold(house.wren)) == ("deft", 4_960)
