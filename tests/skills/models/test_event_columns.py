"""Each kind of event holds what it needs and nothing else, in the database and in a campaign file alike."""

import json
from copy import deepcopy
from importlib import import_module

import pytest
from django.apps import apps
from django.db import IntegrityError, connection, transaction

from campaign.models import Campaign
from skills.models import Event
from skills.rules import TeacherChoice
from skills.services.training import enrolling
from tests.client import HESK

NO_TEACHER = {"teacher": None, "teacher_name": "", "teacher_rank": 0}
# The kind of event, and what is done to it.
FAULTS = [
    ("away", {"kind": "asleep"}),
    ("away", {"amount": 5}),
    ("away", {"until": 0}),
    ("away", {"teacher_name": "Hesk"}),
    ("away", {"character": None}),
    ("pause", {"course": None}),
    ("pause", {"until": 9}),
    ("pause", {"kind": "dead"}),
    ("lesson", {"skill": None}),
    ("lesson", {"kind": "dead", **NO_TEACHER}),
    ("teacher", NO_TEACHER),
    ("lengthen", {"amount": 0}),
    ("lengthen", {"amount": -1}),
]


@pytest.fixture
def eventful(table):
    wren = table.add("Wren")
    course = table.enrol(wren)["id"]
    table.post(f"/courses/{course}/lengthen", days=3)
    table.post(f"/courses/{course}/teacher", teacher=HESK | {"name": "Isaut"})
    table.post(f"/courses/{course}/pause")
    table.post("/absences", characters=[wren], status="away", until=5)
    enrolling.owe_lesson(member=table.member, character=wren, skill="Lore", teacher=TeacherChoice(**HESK))
    return table


def event_in(file, kind):
    return next(event for event in file["events"] if event["kind"] == kind)


@pytest.mark.parametrize(("kind", "fault"), FAULTS)
def test_an_event_that_its_kind_forbids_is_refused_by_the_database_and_in_a_file(owner, eventful, kind, fault):
    with pytest.raises(IntegrityError), transaction.atomic():
        Event.objects.filter(kind=kind).update(**fault)

    file = eventful.get("/export")
    event_in(file, kind).update(fault)
    owner.refused("/campaigns/import", file=json.dumps(file))
    assert Campaign.objects.count() == 1


def test_a_version_1_file_loses_only_the_columns_that_meant_nothing(owner, eventful):
    file = eventful.get("/export") | {"version": 1, "saved_checks": []}
    del file["campaign"]["system"]
    file["campaign"] |= {"rules": "middle-road", "settings": {}}
    sound = deepcopy(file["events"])
    event_in(file, "away").update(amount=5, teacher_name="Hesk", course=file["courses"][0]["id"])
    event_in(file, "pause").update(until=9, skill=file["skills"][0]["id"])
    imported = owner.at(owner.upload("/campaigns/import", json.dumps(file))["id"])
    assert imported.get("/export")["events"] == sound


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite can set its constraints aside.")
def test_the_migration_repairs_what_the_constraints_would_refuse(eventful):
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA ignore_check_constraints = ON")
        Event.objects.filter(kind="pause").update(until=9, amount=5, teacher_name="Hesk")
        Event.objects.filter(kind="teacher").update(**NO_TEACHER)
        cursor.execute("PRAGMA ignore_check_constraints = OFF")

    import_module("skills.migrations.0004_repair_events").repair_events(apps, None)
    pause = Event.objects.get(kind="pause")
    assert (pause.until, pause.amount, pause.teacher_name) == (None, 0, "")
    assert Event.objects.get(kind="teacher").teacher_name == "a teacher"
    assert Event.objects.get(kind="away").until == 5
