"""The stored JSON keeps its keys, and JSON with no version reads as version 1."""

import json

import pytest
from pydantic import ValidationError

from campaign.models import Entry
from skills.models.entry_data import (
    StoredClosing,
    StoredGain,
    StoredMove,
    StoredPurse,
    StoredReversal,
)
from skills.models.stored import STAGES_JSON, CourseStages
from skills.rules import Stage

UNVERSIONED = [
    (StoredMove, {"from": 0, "to": 30}),
    (StoredPurse, {"was": None}),
    (StoredGain, {"skill": "abc", "rank": 2}),
    (StoredGain, {"thievery": 1}),
    (StoredReversal, {"from": 0, "purses": {"abc": None}, "revived": {}}),
    (StoredReversal, {"revived": {"abc": "def"}}),
    (StoredClosing, {"closes": "abc"}),
]
STAGES = (Stage(rank=1, days=30, needs=0), Stage(rank=2, days=90, needs=None))


@pytest.mark.parametrize(("shape", "data"), UNVERSIONED)
def test_an_entry_s_data_is_written_back_with_the_same_keys_and_a_version(shape, data):
    assert shape.model_validate(data).as_json() == {"version": 1, **data}


@pytest.mark.parametrize(("shape", "data"), UNVERSIONED)
def test_data_of_a_later_version_is_not_guessed_at(shape, data):
    with pytest.raises(ValidationError):
        shape.model_validate({"version": 2, **data})


def test_stages_are_stored_with_a_version_and_tell_self_study_from_any_teacher():
    stored = STAGES_JSON.write(CourseStages(STAGES))
    assert stored == {"version": 1, "stages": [{"rank": 1, "days": 30, "needs": 0}, {"rank": 2, "days": 90}]}
    assert STAGES_JSON.read(stored).stages == STAGES


def test_unversioned_history_can_be_undone_and_redone(table):
    wren = table.add("Wren")
    table.enrol(wren)
    table.post("/time", days=30)
    table.patch(f"/characters/{wren}", gold=70)
    table.post("/undo")
    for entry in Entry.objects.exclude(data={}):
        assert entry.data.pop("version") == 1
        entry.save()

    table.post("/redo")
    assert (table.sheet(wren)["gold"], table.rank(wren)) == (70, "skilled")
    table.post("/undo")
    assert table.post("/undo")["day"] == 0
    assert (table.sheet(wren)["gold"], table.rank(wren)) == (None, None)
    assert "Wren is now skilled in Tracking." not in table.log()


@pytest.mark.parametrize(
    ("kind", "data"), [("time", {"from": -1}), ("undo", {"from": 10**9}), ("purse", {"was": 10**30})]
)
def test_a_file_is_refused_if_an_undo_would_write_back_an_impossible_number(owner, table, kind, data):
    table.patch(f"/characters/{table.add('Wren')}", gold=70)
    table.post("/time", days=1)
    table.post("/undo")
    file = table.get("/export")
    entry = next(entry for entry in file["journal"] if entry["kind"] == kind)
    entry["data"] |= data
    assert entry["id"] in owner.refused("/campaigns/import", file=json.dumps(file))
