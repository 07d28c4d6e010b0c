"""The newest release's fixtures hold every kind of record, so that the tests of upgrading leave none untried."""

import json
import tomllib

import pytest
from django.apps import apps

from campaign.codec import Codec
from skills.models import AskedCheck, Kind
from skills.models.entry_data import (
    EntryData,
    StoredClock,
    StoredClosing,
    StoredGain,
    StoredGift,
    StoredMove,
    StoredNote,
    StoredPurse,
    StoredReversal,
    StoredRoute,
)
from skills.models.stored import REFEREE_REQUEST_JSON, REQUEST_JSON, ROLL_JSON, STAGES_JSON, STEPS_JSON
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
    ROLL_JSON: f"{ENTRIES} IN ('roll', 'referee-roll')",
    StoredMove: f"{ENTRIES} = 'time'",
    StoredGift: f"{ENTRIES} = 'gold'",
    StoredPurse: f"{ENTRIES} = 'purse'",
    StoredGain: f"{ENTRIES} = 'gain'",
    StoredReversal: f"{ENTRIES} IN ('undo', 'void')",
    StoredClosing: f"{ENTRIES} = 'request'",
    StoredNote: f"{ENTRIES} = 'note'",
    StoredRoute: f"{ENTRIES} IN ('place', 'travel')",
    StoredClock: f"{ENTRIES} IN ('turn', 'timer')",
    REQUEST_JSON: "request FROM skills_askedcheck WHERE manner != 'referees-own'",
    REFEREE_REQUEST_JSON: "request FROM skills_askedcheck WHERE manner = 'referees-own'",
    STAGES_JSON: "stages FROM skills_course",
    STEPS_JSON: "steps FROM skills_tablerow",
}


@pytest.fixture(scope="module")
def select(tmp_path_factory):
    file = NEWEST.put_database(tmp_path_factory.mktemp("newest") / "site.sqlite3")
    return lambda query: [value for (value,) in execute(file, f"SELECT {query}")]


@once_released
def test_this_version_has_its_fixtures():
    assert VERSION.startswith(f"{NEWEST.version}.")
    assert NEWEST.export_version == schema.VERSION
    assert (FIXTURES / f"openapi-{NEWEST.version}.json").exists()


@once_released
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


@once_released
def test_every_shape_of_stored_json_is_there():
    assert set(EntryData.__subclasses__()) <= set(WHERE_EACH_SHAPE_IS_STORED)


def test_every_shape_of_stored_json_is_written_back_as_it_was(select):
    for shape, query in WHERE_EACH_SHAPE_IS_STORED.items():
        values = [json.loads(text) for text in select(query)]
        assert values, query
        for data in values:
            written = shape.write(shape.read(data)) if isinstance(shape, Codec) else shape(**data).as_json()
            assert written == data


def test_the_calendar_has_a_numbered_leap_day_and_one_that_is_not():
    leap_days = NEWEST.export()["campaign"]["calendar"]["leap_days"]
    assert {leap_day["numbered"] for leap_day in leap_days} == {True, False}
