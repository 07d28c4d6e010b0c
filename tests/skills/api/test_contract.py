"""A program written against a released API keeps working."""

import json
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from skills.api.root import api
from tests.skills.api.contract import breaks

FIXTURES = Path(__file__).parents[2] / "fixtures"
FIRST = FIXTURES / "openapi-1.0.json"
# The changelog tells of each of these.
ANNOUNCED = ("start_day can now be null", "query:undated has gone")
GONE = object()
TEXT, NULL = {"type": "string"}, {"type": "null"}
LOG = "/api/v1/campaigns/{campaign}/log"
UNDO = "/api/v1/campaigns/{campaign}/undo"
PAUSE = "/api/v1/campaigns/{campaign}/courses/{course}/pause"


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("openapi-*.json")), ids=lambda file: file.stem)
def test_nothing_that_was_released_has_gone_or_changed_its_meaning(file):
    today = json.loads(json.dumps(api.get_openapi_schema()))
    found = breaks(json.loads(file.read_bytes()), today)
    assert [each for each in found if not each.endswith(ANNOUNCED)] == []


def test_a_course_with_no_first_day_is_listed(cast):
    referee = cast.referee
    running = referee.enrol(cast.wren)["id"]
    cancelled = referee.enrol(cast.wren, "Lore", day=40)["id"]
    referee.post(f"/courses/{cancelled}/abandon")
    referee.post("/absences", characters=[cast.odile], status="away")
    waiting = referee.enrol(cast.odile, when_free=True)["id"]

    def first_days(**query):
        return {course["id"]: course["start_day"] for course in referee.get("/courses", **query)}

    # A program written for 2.0 asks for them, and is still answered.
    assert first_days() == first_days(undated=True) == {running: 0, cancelled: None, waiting: None}
    assert referee.sheet(cast.odile)["course"] is None


def schema(name, *keys):
    return ("components", "schemas", name, *keys)


def field(name, field_name, *keys):
    return schema(name, "properties", field_name, *keys)


def first_with(place, value):
    """The first release's document, with one thing changed."""
    document = json.loads(FIRST.read_bytes())
    holder = reduce(getitem, place[:-1], document)
    if value is GONE:
        del holder[place[-1]]
    else:
        holder[place[-1]] = value
    return document


@pytest.mark.parametrize(
    ("place", "value", "ending"),
    [
        (("paths", LOG), GONE, "/log has gone"),
        (("paths", UNDO, "post"), GONE, "/undo has gone"),
        (("paths", UNDO, "post", "operationId"), "take_back", "has another operationId"),
        (("paths", LOG, "get", "parameters", 1), GONE, "query:limit has gone"),
        (("paths", LOG, "get", "parameters", 1, "required"), True, "query:limit is now required"),
        (("paths", LOG, "get", "parameters", 1, "schema", "default"), 10, "query:limit has another default"),
        (("paths", LOG, "get", "responses", "200"), GONE, "reply 200 is no longer application/json"),
        (("paths", PAUSE, "post", "requestBody", "required"), True, "body is now required"),
        (field("Opponent", "rank"), GONE, ".rank has gone"),
        (field("Move", "from_day"), {"type": "integer"}, ".from_day can no longer be null"),
        (field("Move", "days", "type"), "string", ".days can no longer be integer"),
        (field("Move", "days", "minimum"), 0, ".days has a narrower minimum"),
        (field("Pause", "reason", "maxLength"), 9, ".reason has a narrower maxLength"),
        (field("Check", "hazard", "default"), True, "checks[].hazard has another default"),
        (field("Absence", "status", "enum"), ["away", "back"], ".status has a narrower enum"),
        (schema("Move", "required"), ["days", "from_day"], ".from_day is now required"),
        (field("Date", "text"), GONE, ".text has gone"),
        (field("Log", "count"), {"anyOf": [{"type": "integer"}, NULL]}, ".count can now be null"),
        (field("Entry", "faces", "items"), TEXT, ".faces[] can now be string"),
        (field("Character", "skills", "additionalProperties"), True, ".skills[] can now be anything"),
        (schema("Log", "required"), ["items", "count"], ".older may now be absent"),
    ],
)
def test_a_break_is_found_and_named(place, value, ending):
    found = breaks(json.loads(FIRST.read_bytes()), first_with(place, value))
    assert found and all(each.endswith(ending) for each in found), found


@pytest.mark.parametrize(
    ("place", "value", "ending_if_reversed"),
    [
        (field("Move", "reason"), TEXT, ".reason has gone"),
        (field("Move", "days", "type"), "number", ".days can no longer be number"),
        (field("Absence", "status", "enum"), GONE, ".status has a narrower enum"),
        (field("Log", "newer"), TEXT, ".newer has gone"),
        (field("Log", "older"), TEXT, ".older can now be null"),
        (field("Log", "count", "maximum"), 9, ".count has a wider maximum"),
        (field("Campaign", "role", "enum"), ["player", "referee"], ".role has a wider enum"),
    ],
)
def test_a_change_that_is_harmless_one_way_is_a_break_the_other(place, value, ending_if_reversed):
    first, changed = json.loads(FIRST.read_bytes()), first_with(place, value)
    assert breaks(first, changed) == []
    found = breaks(changed, first)
    assert found and all(each.endswith(ending_if_reversed) for each in found), found
