"""The JSON below is what campaigns hold on disk. If one of these fails, change the code and leave the JSON alone."""

import json
from dataclasses import fields
from pathlib import Path

import pytest
from hypothesis import given
from pydantic import ValidationError

from campaign.calendars.almanac import Almanac
from campaign.calendars.shape import CALENDAR_JSON, Calendar, LeapDay, Month
from campaign.calendars.years import YearRule
from tests.campaign.calendars.strategies import calendars
from tests.factories import refused

FIRST_EXPORT = Path(__file__).parents[2] / "fixtures" / "campaign-v1.json"
UNUSUAL = Calendar(
    months=(Month("Thaw", 9, in_week=False, first_day=0, starts_on=2, weekdays=("X",), years=YearRule("3", 1)),),
    weekdays=("A", "B"),
    leap_days=(LeapDay(month=0, years=YearRule("!8,4", 2), days=3, name="Feast", in_week=False, after=5),),
    anchor_year=7,
    anchor_weekday=1,
    weeks_restart=True,
    has_year_zero=False,
    year_prefix="Year",
    year_suffix="AF",
)
UNUSUAL_JSON = """{
    "version": 1,
    "months": [{"name": "Thaw", "days": 9, "in_week": false, "first_day": 0, "starts_on": 2, "weekdays": ["X"],
                "years": {"pattern": "3", "offset": 1}}],
    "weekdays": ["A", "B"],
    "leap_days": [{"month": 0, "years": {"pattern": "!8,4", "offset": 2}, "days": 3, "name": "Feast",
                   "in_week": false, "after": 5}],
    "anchor_year": 7, "anchor_weekday": 1, "weeks_restart": true, "has_year_zero": false,
    "year_prefix": "Year", "year_suffix": "AF"
}"""
UNVERSIONED_JSON = '{"months": [{"name": "Thaw", "days": 9}], "leap_days": [{"month": 0, "years": {}}]}'
UNVERSIONED_SPELLED_OUT = """{
    "version": 1,
    "months": [{"name": "Thaw", "days": 9, "in_week": true, "first_day": 1, "starts_on": null, "weekdays": [],
                "years": {"pattern": "1", "offset": 0}}],
    "weekdays": [],
    "leap_days": [{"month": 0, "years": {"pattern": "1", "offset": 0}, "days": 1, "name": "",
                   "in_week": true, "after": 0}],
    "anchor_year": 1, "anchor_weekday": 0, "weeks_restart": false, "has_year_zero": true,
    "year_prefix": "", "year_suffix": ""
}"""


def as_written_now(text, numbered=False):
    """The JSON above is from before a leap day could be numbered."""
    calendar = json.loads(text)
    calendar["leap_days"][0]["numbered"] = numbered
    return calendar


def test_a_calendar_is_written_and_read_in_exactly_this_shape():
    assert CALENDAR_JSON.write(UNUSUAL) == as_written_now(UNUSUAL_JSON)
    assert CALENDAR_JSON.read(json.loads(UNUSUAL_JSON)) == UNUSUAL
    assert CALENDAR_JSON.read(as_written_now(UNUSUAL_JSON, numbered=True)).leap_days[0].numbered


def test_a_stored_leap_day_counts_years_and_takes_no_number():
    months = [{"name": "Thaw", "days": 2}, {"name": "Rare", "days": 2, "years": {"pattern": "2"}}]
    feast = {"month": 1, "years": {"pattern": "2"}, "name": "Feast", "in_week": False, "after": 1}
    almanac = Almanac(CALENDAR_JSON.read({"version": 1, "months": months, "leap_days": [feast]}))
    assert [almanac.date(day).text for day in (9, 10, 11)] == ["1 Rare 2", "Feast 2", "2 Rare 2"]


def test_a_calendar_with_no_version_has_the_first_release_s_defaults():
    assert CALENDAR_JSON.write(CALENDAR_JSON.read(json.loads(UNVERSIONED_JSON))) == as_written_now(
        UNVERSIONED_SPELLED_OUT
    )


def test_the_first_release_s_export_keeps_its_date():
    campaign = json.loads(FIRST_EXPORT.read_text())["campaign"]
    almanac = Almanac(CALENDAR_JSON.read(campaign["calendar"]), campaign["epoch"])
    assert almanac.date(campaign["day"]).full == "Mill, 14 Highsun 612"


@given(calendars())
def test_any_calendar_comes_back_from_storage_the_same(calendar):
    text = json.dumps(CALENDAR_JSON.write(calendar))
    assert CALENDAR_JSON.read(json.loads(text)) == calendar


def test_a_field_added_to_a_calendar_must_be_stored_too():
    written = CALENDAR_JSON.write(UNUSUAL)
    del written["version"]
    month = written["months"][0]
    parts = {Calendar: written, Month: month, LeapDay: written["leap_days"][0], YearRule: month["years"]}
    for kind, part in parts.items():
        assert len(part) == len(fields(kind)), kind


def test_a_calendar_from_a_newer_release_is_refused_as_such():
    with refused(naming=["version 2"]):
        CALENDAR_JSON.read({"version": 2, "moons": []})


@pytest.mark.parametrize("data", [[], {"moons": []}, {"months": [{"name": "Thaw"}]}, {"anchor_year": "soon"}])
def test_json_of_another_shape_is_not_read(data):
    with pytest.raises(ValidationError):
        CALENDAR_JSON.read(data)
