import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.forms import values_of

MONTHS = [
    {"name": "Rime", "numericRepresentation": 1, "numberOfDays": "4", "numberOfLeapYearDays": 4},
    {"name": "Fête", "numericRepresentation": -1, "numberOfDays": 0, "numberOfLeapYearDays": 1, "intercalary": True},
    {"name": "Sun", "numericRepresentation": 2, "numberOfDays": 3, "numberOfLeapYearDays": 3},
]
WEEK = [{"name": name} for name in "ABC"]
LEAP, YEAR = {"rule": "custom", "customMod": 2}, {"firstWeekday": 1, "yearZero": 10, "postfix": " AF"}
SIMPLE = {"months": MONTHS, "weekdays": WEEK, "leapYear": LEAP, "year": YEAR, "moons": [{}]}
SIMPLE |= {"currentDate": {"year": 10, "month": 0, "day": 3}}
VERSION_1 = {"monthSettings": MONTHS, "weekdaySettings": WEEK, "leapYearSettings": LEAP, "yearSettings": YEAR}
VERSION_1 |= {"currentDate": {"year": 10, "month": 1, "day": 4}, "moonSettings": [{}]}
DONJON = {"year_len": 9, "n_months": 2, "months": ["Rime"], "month_len": {"Rime": 4, "1": 3}}
DONJON |= {"week_len": 3, "weekdays": ["A"], "year": 7, "first_day": 2}


def fantasy(leap=None, eras=(), **year):
    leap = {"name": "King&#39;s Day", "timespan": 0, "interval": "!6,2", "intercalary": True, "day": 1, **(leap or {})}
    spans = [{"name": "Rime", "length": 2}, {"name": "Rare", "length": 1, "interval": 3, "offset": 1}]
    year = {"first_day": 2, "global_week": list("ABC"), "timespans": spans, "leap_days": [leap], **year}
    return {"static_data": {"year_data": year, "eras": eras}, "dynamic_data": {"year": 1, "timespan": 0, "day": 0}}


def dates(table, *days):
    return [(date["text"], date["weekday"]) for date in (table.get("/date", plus=day) for day in days)]


@pytest.mark.parametrize("file", [{"calendar": SIMPLE}, {"exportVersion": 2, "calendars": [SIMPLE]}, VERSION_1])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_all_three_shapes_of_simple_calendar(table, file, encoding):
    reply = table.upload("/calendar", json.dumps(file, ensure_ascii=False).encode(encoding))
    assert reply["notes"] == ["Left out: moons."]
    expected = [("4 Rime 10 AF", "B"), ("Fête 10 AF", None), ("1 Sun 10 AF", "C"), ("1 Sun 11 AF", "A")]
    assert dates(table, 0, 1, 2, 9) == expected


def test_fantasy_calendar(table):
    table.upload("/calendar", json.dumps(fantasy()))
    expected = [("2 Rime -1", "A"), ("1 Rime 1", "B"), ("Rare 1", "A"), ("King's Day 2", None), ("3 Rime 2", "C")]
    assert dates(table, -1, 0, 2, 4, 5) == expected
    table.upload("/calendar", json.dumps(fantasy(overflow=False)))
    assert dates(table, 0, 2) == [("1 Rime 1", "A"), ("Rare 1", "A")]


def test_donjon_names_what_is_unnamed_and_pads_the_last_month(table):
    table.upload("/calendar", json.dumps(DONJON))
    assert dates(table, 0, 8, 9) == [("1 Rime 7", "Weekday 3"), ("5 Month 2 7", "Weekday 2"), ("1 Rime 8", "Weekday 3")]


@pytest.mark.parametrize(
    "file",
    [
        {"hello": 1},
        [],
        {"exportVersion": 2, "calendars": []},
        {"calendar": SIMPLE | {"months": []}},
        {"calendar": SIMPLE | {"months": [{"numberOfDays": "many"}]}},
        fantasy({"interval": "0"}),
        fantasy({"timespan": 2}),
        fantasy({"timespan": 1, "interval": "+!6,2", "offset": 1}),
        fantasy({"cyclic_interval": True}),
        fantasy({"adds_week_day": True, "intercalary": False}),
        fantasy(eras=[{"name": "Ruin", "settings": {"restart": True}}]),
        json.loads("[" * 300 + "]" * 300),
    ],
)
def test_a_bad_file_is_refused_by_name_and_the_calendar_stays(table, file):
    before = table.get()
    table.refused("/calendar", file=json.dumps(file))
    assert table.get() == before


def test_a_new_calendar_moves_no_deadline(table):
    course = table.enrol(table.add("Pip"))
    table.to_day(10)
    table.upload("/calendar", json.dumps(DONJON))
    assert (table.get()["day"], table.get()["date"]["text"]) == (10, "1 Rime 7")
    assert table.get(f"/courses/{course['id']}")["end_day"] == 30
    assert "until 3 Rime 9" in table.page()


@pytest.mark.parametrize("file", [{"calendar": SIMPLE}, fantasy(), DONJON])
def test_an_import_saved_through_the_editor_is_the_same_calendar(table, simple, file):
    before, preview = table.get(), table.form("calendar/import", pasted=json.dumps(file))
    assert "Nothing is saved yet" in preview.text and table.get() == before
    assert table.form("calendar/edit", **values_of(preview.text), save=1).status_code == 302
    simple.upload("/calendar", json.dumps(file))
    assert dates(table, *range(-20, 40, 3)) == dates(simple, *range(-20, 40, 3))


def test_a_file_of_several_calendars_asks_which(table):
    file = {"exportVersion": 2, "calendars": [SIMPLE | {"name": "Old"}, SIMPLE | {"name": "New"}]}
    page = table.form("calendar/import", file=SimpleUploadedFile("c.json", json.dumps(file).encode())).text
    chosen = re.search(r'value="([^"]+)">New<', page)[1]
    assert "Preview: New" in table.form("calendar/import", chosen=chosen).text
