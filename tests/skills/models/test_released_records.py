"""The newest release's fixtures hold every kind of record, so that the tests of upgrading leave none untried."""

import json
import tomllib

import pytest
from django.apps import apps

from skills.models import AskedCheck, Kind
from skills.models.stored import Stored, StoredRoll, Versioned
from skills.models.stored_changes import (
    EntryData,
    StoredClosing,
    StoredGain,
    StoredGift,
    StoredMove,
    StoredPurse,
    StoredReversal,
    StoredStages,
    StoredSteps,
)
from skills.models.stored_notes import StoredNote
from skills.models.stored_referee_rolls import StoredRefereeRequest
from skills.models.stored_requests import StoredOpposition, StoredRequest
from skills.rules import EventKind
from skills.transfer.campaign_file import schema
from skills.transfer.campaign_file.tables import TABLES
from tests.campaign.hosting.sites import execute
from tests.releases import FIXTURES, RELEASES

NEWEST = RELEASES[-1]
VERSION = tomllib.loads((FIXTURES.parents[1] / "pyproject.toml").read_text())["project"]["version"]
once_released = pytest.mark.skipif(".dev" in VERSION, reason="This version has no fixtures until it is released.")
OUR_APPS = ("campaign", "skills")
ENTRIES = "data FROM campaign_entry WHERE data != '{}' AND kind"
WHERE_EACH_SHAPE_IS_STORED = {
    StoredRoll: f"{ENTRIES} IN ('roll', 'referee-roll')",
    StoredMove: f"{ENTRIES} = 'time'",
    StoredGift: f"{ENTRIES} = 'gold'",
    StoredPurse: f"{ENTRIES} = 'purse'",
    StoredGain: f"{ENTRIES} = 'gain'",
    StoredReversal: f"{ENTRIES} IN ('undo', 'void')",
    StoredClosing: f"{ENTRIES} = 'request'",
    StoredNote: f"{ENTRIES} = 'note'",
    StoredOpposition: "opposition FROM skills_calledcheck",
    StoredRequest: "request FROM skills_askedcheck WHERE manner != 'referees-own'",
    StoredRefereeRequest: "request FROM skills_askedcheck WHERE manner = 'referees-own'",
    StoredStages: "stages FROM skills_course",
    StoredSteps: "steps FROM skills_tablerow",
}


@pytest.fixture(scope="module")
def select(tmp_path_factory):
    file = NEWEST.put_database(tmp_path_factory.mktemp("newest") / "site.sqlite3")
    return lambda query: [value for (value,) in execute(file, f"SELECT {query}")]


def subclasses(base):
    return {each for child in base.__subclasses__() for each in (child, *subclasses(child))}


def shapes_in(value):
    if isinstance(value, Stored):
        return {type(value)} | shapes_in(tuple(vars(value).values()))
    if isinstance(value, tuple):
        return {shape for part in value for shape in shapes_in(part)}
    return set()


@once_released
def test_this_version_has_its_fixtures():
    assert VERSION.startswith(f"{NEWEST.version}.")
    assert NEWEST.export_version == schema.VERSION
    assert (FIXTURES / f"openapi-{NEWEST.version}.json").exists()


def test_every_model_has_rows(select):
    models = [model for model in apps.get_models(include_auto_created=True) if model._meta.app_label in OUR_APPS]
    assert [model.__name__ for model in models if select(f"count(*) FROM {model._meta.db_table}") == [0]] == []
    export = NEWEST.export()
    assert [table.name for table in TABLES if not export.get(table.name)] == []


@once_released
def test_every_kind_of_entry_event_and_asked_check_is_there(select):
    export = NEWEST.export()
    assert set(select("kind FROM campaign_entry")) == {row["kind"] for row in export["journal"]} == set(Kind)
    assert set(select("kind FROM skills_event")) == {row["kind"] for row in export["events"]} == set(EventKind)
    assert set(select("manner FROM skills_askedcheck")) == set(AskedCheck.Manner)


def test_every_shape_of_stored_json_is_there_and_can_be_read(select):
    found = set()
    for shape, query in WHERE_EACH_SHAPE_IS_STORED.items():
        for text in select(query):
            found |= shapes_in(shape.model_validate(json.loads(text)))
    assert found == subclasses(Stored) - {Versioned, EntryData}


def test_the_calendar_has_a_numbered_leap_day_and_one_that_is_not():
    leap_days = NEWEST.export()["campaign"]["calendar"]["leap_days"]
    assert {leap_day["numbered"] for leap_day in leap_days} == {True, False}
