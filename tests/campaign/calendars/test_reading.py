import pytest

from campaign.calendars.almanac import Almanac
from campaign.calendars.durations import read_days
from campaign.calendars.reading import DateReader, Lean
from campaign.calendars.shape import Calendar, LeapDay, Month
from campaign.calendars.years import YearRule
from tests.factories import refused

LANTERNS = Calendar(
    months=(
        Month("Thaw", 30),
        Month("Highsun", 31),
        Month("Lantern Night", 1, in_week=False),
        Month("Highwater", 30),
        Month("Wolf’s Moon", 30),
    ),
    weekdays=("Oak", "Ash", "Elm", "Yew", "Fir"),
    leap_days=(LeapDay(0, YearRule("4"), days=3, name="Feast", in_week=False, after=10),),
    year_suffix="AF",
)
ALMANAC = Almanac(LANTERNS, epoch=Almanac(LANTERNS).day(610, month=0, position=1))
TODAY = ALMANAC.day(613, month=4, position=20)


def read(typed, lean=Lean.COMING):
    return ALMANAC.date(DateReader(ALMANAC, TODAY, lean).read(typed)).text.removesuffix(" AF")


@pytest.mark.parametrize(
    "typed",
    ["25 Highsun 612", "25th of highsun, 612 AF", "Highsun 25, 612", "Oak, the 25th day of HIGHS 612", "25/2/612"],
)
def test_a_whole_date_is_read_however_it_is_put(typed):
    assert read(typed) == "25 Highsun 612"


@pytest.mark.parametrize(
    ("typed", "coming", "past", "nearest"),
    [
        ("25th", "25 Wolf’s Moon 613", "25 Highwater 613", "25 Wolf’s Moon 613"),
        ("18", "18 Thaw 614", "18 Wolf’s Moon 613", "18 Wolf’s Moon 613"),
        ("31st", "31 Highsun 614", "31 Highsun 613", "31 Highsun 613"),
        ("Thaw 3", "3 Thaw 614", "3 Thaw 613", "3 Thaw 614"),
        ("20 wolf's moon", "20 Wolf’s Moon 613", "20 Wolf’s Moon 613", "20 Wolf’s Moon 613"),
        ("Lantern Night", "Lantern Night 614", "Lantern Night 613", "Lantern Night 613"),
        ("Feast", "1 Feast 616", "1 Feast 612", "1 Feast 612"),
        ("2nd day of the feast", "2 Feast 616", "2 Feast 612", "2 Feast 612"),
        ("2 weeks", "30 Wolf’s Moon 613", "10 Wolf’s Moon 613", "30 Wolf’s Moon 613"),
    ],
)
def test_a_date_that_comes_round_again_is_the_one_that_its_field_leans_to(typed, coming, past, nearest):
    assert [read(typed, lean) for lean in Lean] == [coming, past, nearest]


@pytest.mark.parametrize(
    ("typed", "days"),
    [("next week", 5), ("Last week", -5), ("next month", 30), ("in a fortnight", 10), ("the day after tomorrow", 2)],
)
def test_next_and_last_count_from_today_by_the_campaign_s_own_week(typed, days):
    assert {DateReader(ALMANAC, TODAY, lean).read(typed) for lean in Lean} == {TODAY + days}


@pytest.mark.parametrize(
    ("typed", "year"), [("1 year", 614), ("next year", 614), ("in three years", 616), ("2 years ago", 611)]
)
def test_years_lead_to_the_same_date_whatever_leap_days_lie_between(typed, year):
    assert read(typed) == f"20 Wolf’s Moon {year}"


def test_next_and_last_weekdays_are_never_today_but_this_one_may_be():
    reader = DateReader(ALMANAC, TODAY)
    today, tomorrow = ALMANAC.date(TODAY).weekday, ALMANAC.date(TODAY + 1).weekday
    typed = [f"next {today}", f"last {today}", f"this {today}", f"next {tomorrow}", f"last {tomorrow}"]
    assert [reader.read(each) - TODAY for each in typed] == [5, -5, 0, 1, -4]


@pytest.mark.parametrize("typed", ["next Monday", "next", "999999999 years"])
def test_a_weekday_of_another_calendar_or_too_many_years_is_refused(typed):
    with refused():
        read(typed)


@pytest.mark.parametrize(("typed", "days"), [("today", 0), ("Tomorrow", 1), ("in a week", 5), ("3 days ago", -3)])
def test_a_date_can_be_given_by_its_distance_from_today(typed, days):
    assert {DateReader(ALMANAC, TODAY, lean).read(typed) for lean in Lean} == {TODAY + days}


def test_a_weekday_alone_is_the_next_such_day():
    assert DateReader(ALMANAC, TODAY, Lean.COMING).read(ALMANAC.date(TODAY + 4).weekday) == TODAY + 4


def test_a_number_after_a_one_day_festival_is_its_year():
    assert read("Lantern Night 1") == "Lantern Night 1"


def test_the_nearest_date_is_never_one_before_the_campaign_began():
    assert DateReader(ALMANAC, today=0).read("28th") == 27


@pytest.mark.parametrize("typed", ["1,200", "Day 1200", "the 1200th"])
def test_a_plain_count_of_days_is_read_by_its_number(typed):
    assert DateReader(Almanac(Calendar(), epoch=200), today=0).read(typed) == 1_000


@pytest.mark.parametrize(
    "typed",
    [
        "31 Thaw",
        "25/3/612",
        "Thaw 612",
        "3 High",
        "Feast 613",
        "soon",
        "1 Thaw 900000",
        "in 999999999 weeks",
    ],
)
def test_a_date_that_cannot_be_read_is_refused_with_the_reason(typed):
    with refused():
        read(typed)


@pytest.mark.parametrize(
    ("typed", "days"),
    [("1,200", 1_200), ("7 days", 7), ("2 Weeks", 10), ("1w 2d", 7), ("a month and a day", 31), ("−2 weeks", -10)],
)
def test_a_length_of_time_is_read_by_the_campaign_s_own_week(typed, days):
    assert read_days(ALMANAC, typed, TODAY) == days


@pytest.mark.parametrize("typed", ["weeks", "1.5 weeks", "2 moons", "1 2", "1,20"])
def test_other_text_is_no_length_of_time(typed):
    assert read_days(ALMANAC, typed, TODAY) is None
