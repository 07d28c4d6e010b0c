import datetime
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.calendars.almanac import Almanac
from campaign.calendars.months import month_view
from campaign.calendars.presets import PRESETS
from campaign.calendars.shape import Calendar, LeapDay, Month
from campaign.calendars.years import YearCycle, YearRule
from tests.factories import refused

GREGORIAN = Almanac(PRESETS["gregorian"].calendar)
patterns = st.sampled_from(["1", "2", "4", "400,!100,4", "!6,+3", "7,5"])
years = st.builds(YearRule, patterns, st.integers(-5, 5))
months = st.builds(Month, st.just("Month"), st.integers(0, 9), st.booleans(), years=years)


@st.composite
def calendars(draw):
    own = (Month("First", draw(st.integers(1, 9))), *draw(st.lists(months, max_size=3)))
    leap = st.builds(LeapDay, st.integers(0, len(own) - 1), years, in_week=st.booleans(), after=st.integers(0, 9))
    return Calendar(own, ("A", "B", "C"), tuple(draw(st.lists(leap, max_size=3))), has_year_zero=draw(st.booleans()))


@given(st.dates())
def test_the_gregorian_calendar_agrees_with_python_s(real):
    date = GREGORIAN.date(GREGORIAN.day(1, 0, 1) + (real - datetime.date.min).days)
    assert (date.year, date.month_index + 1, date.day, date.weekday_index) == (*real.timetuple()[:3], real.weekday())


@given(calendars(), st.integers(-200, 200) | st.integers(-500_000, 500_000))
def test_each_day_has_one_date_and_the_week_never_skips(calendar, first):
    almanac, weekdays = Almanac(calendar), []
    for day in range(first, first + 60):
        date = almanac.date(day)
        assert almanac.day(date.year, date.month_index, date.position) == day
        assert date.year != 0 or calendar.has_year_zero
        weekdays += [date.weekday_index] if date.weekday else []
    assert weekdays == [(weekdays[0] + step) % 3 for step in range(len(weekdays))]


def test_a_date_in_year_5000_takes_about_as_many_steps_as_one_in_year_1():
    def steps(year):
        almanac = Almanac(PRESETS["gregorian"].calendar)
        day = almanac.day(year, 5, 5)
        with mock.patch.object(YearCycle, "count_before", autospec=True, side_effect=YearCycle.count_before) as step:
            almanac.date(day)
        return step.call_count

    assert 0 < steps(5_000) <= 2 * steps(1)


@pytest.mark.parametrize(
    "calendar",
    [
        Calendar((Month("Thaw", 0),)),
        Calendar((Month("Thaw", 9, years=YearRule("2")),)),
        Calendar((Month("Thaw", 9),), leap_days=(LeapDay(0, YearRule("0")),)),
    ],
)
def test_an_impossible_calendar_is_refused_by_name(calendar):
    with refused():
        Almanac(calendar)


def test_a_festival_takes_a_row_of_the_month_and_the_week_goes_on_after_it():
    feast = LeapDay(0, YearRule(), name="Feast", in_week=False, after=2)
    almanac = Almanac(Calendar((Month("Thaw", 5),), ("A", "B", "C"), (feast,), anchor_year=0))
    weeks = month_view(almanac, 0).weeks
    rows = [(week.gap, [date.festival or date.day for _, date in week.days]) for week in weeks]
    assert rows == [(0, [1, 2]), (0, ["Feast"]), (2, [3]), (0, [4, 5])]
    assert (almanac.day_written(0, 0, "feast"), almanac.day_written(0, 0, "3")) == (2, 3)
