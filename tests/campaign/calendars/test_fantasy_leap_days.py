import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from campaign.calendars.almanac import Almanac
from campaign.calendars.formats import fantasy_calendar
from campaign.calendars.months import month_view
from campaign.calendars.reading import DateReader
from campaign.calendars.years import YearRule
from tests.factories import refused

GOOSE_FAIR = {"name": "Goose Fair", "intercalary": True, "day": 2, "interval": "2"}


def imported(*leap_days, month=None, year_zero=False, today=(1, 0, 1)):
    """Sowing has 3 days. Gleaning has 4 unless `month` says otherwise, and holds the leap days."""
    year = {
        "global_week": ["A", "B", "C"],
        "timespans": [{"name": "Sowing", "length": 3}, {"name": "Gleaning", "length": 4, **(month or {})}],
        "leap_days": [{"timespan": 1, **leap} for leap in leap_days],
    }
    static = {"year_data": year, "settings": {"year_zero_exists": year_zero}}
    dynamic = dict(zip(("year", "timespan", "day"), today, strict=True))
    (result,) = fantasy_calendar.read({"static_data": static, "dynamic_data": dynamic})
    return Almanac(result.calendar, result.today)


def is_long(almanac, year):
    return len(almanac.month_around(almanac.day(year, 1, 1))) == 5


@pytest.mark.parametrize(
    ("month", "interval", "year_zero", "years"),
    [
        ({"interval": 4}, "4", False, [16, 32]),
        ({"interval": 4}, "4", True, [16, 32]),
        ({"interval": 5, "offset": 2}, "2", False, [7, 17, 27, 37]),
        ({"interval": 5, "offset": 2}, "2", True, [2, 12, 22, 32]),
    ],
)
def test_a_leap_day_in_a_leap_month_counts_that_month_s_appearances(month, interval, year_zero, years):
    almanac = imported({"interval": interval}, month=month, year_zero=year_zero)
    appearances = range(month.get("offset", month["interval"]), 40, month["interval"])
    assert [year for year in appearances if is_long(almanac, year)] == years


@given(
    st.integers(1, 5),
    st.integers(-6, 6),
    st.sampled_from(["1", "3", "!6,2", "+3", "+!6,2", "8,!4,+2"]),
    st.integers(-3, 3),
    st.booleans(),
)
def test_any_such_rule_agrees_with_counting_the_appearances(apart, month_offset, pattern, offset, year_zero):
    assume(not ("+" in pattern and offset and month_offset))
    month = {"interval": apart, "offset": month_offset}
    almanac = imported({"interval": pattern, "offset": offset}, month=month, year_zero=year_zero)
    first = 0 if year_zero else 1
    appearances = [year for year in range(first, 60) if (year - month_offset) % apart == 0]
    picked = YearRule(pattern, offset).occurrences()
    for count, year in enumerate(appearances, first):
        assert is_long(almanac, year) == bool(picked.in_year(count))


def test_a_leap_day_in_a_month_with_a_list_of_intervals_is_refused_by_name():
    with refused(naming=["Goose Fair", "Gleaning"]):
        imported(GOOSE_FAIR, month={"interval": "!6,2"})


@pytest.mark.parametrize(("not_numbered", "numbers"), [(False, [1, 2, 3, 4, 5]), (True, [1, 2, None, 3, 4])])
def test_an_intercalary_leap_day_takes_a_number_unless_told_not_to_and_never_a_weekday(not_numbered, numbers):
    almanac = imported(GOOSE_FAIR | {"not_numbered": not_numbered}, today=(2, 1, 4))
    dates = [almanac.date(day) for day in range(-3, 2)]
    assert [date.day for date in dates] == numbers
    assert [date.weekday for date in dates] == ["B", "C", None, "A", "B"]
    assert dates[2].text == "Goose Fair 2"


def test_a_numbered_festival_is_typed_by_name_or_by_number_and_shows_both_in_the_month():
    vigil = {"name": "Vigil", "intercalary": True, "day": 1, "not_numbered": True}
    almanac = imported(GOOSE_FAIR, vigil, today=(2, 1, 1))
    reader = DateReader(almanac, today=0)
    typed = ["Vigil", "2nd", "goose fair", "3 Gleaning 2", "Gleaning 4", "5/2/2"]
    assert [reader.read(text) for text in typed] == [1, 2, 3, 3, 4, 5]
    with refused():
        reader.read("5 Gleaning 3")
    assert [week.festival for week in month_view(almanac, 0).weeks if week.festival] == ["Vigil", "3 · Goose Fair"]


def test_a_month_of_one_day_is_typed_by_its_name_though_a_festival_comes_first():
    almanac = imported(GOOSE_FAIR | {"day": 0}, month={"length": 1}, today=(2, 1, 2))
    assert almanac.date(0).text == "Gleaning 2"
    assert DateReader(almanac, today=0).read("Gleaning 2") == 0


def test_whole_numbers_may_be_written_with_a_point():
    with_points = imported({"interval": 2.0}, month={"interval": 4.0})
    assert with_points.calendar == imported({"interval": "2"}, month={"interval": 4}).calendar
