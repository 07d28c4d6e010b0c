"""Brings a campaign file of an earlier version up to the present one, before it is checked."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from campaign.errors import Refusal
from campaign.ids import new_id
from skills.models import first_release, first_release_rules
from skills.models.starting_rolls import STARTING_ROLLS
from skills.rules import MOST_TABLE_ROWS, write_system

Json = dict[str, Any]


def upgrade(file: Json) -> None:
    if file.get("version") == 1:
        try:
            _from_version_1(file)
        except (AttributeError, LookupError, TypeError, ValueError):
            raise Refusal("Its journal is missing, or holds a call or a request that cannot be read.") from None
        _repair_events(file)
        file["saved_rolls"] = [{"id": new_id(), **columns} for columns in STARTING_ROLLS]
        try:
            _spell_out_rules(file)
        except (AttributeError, LookupError, TypeError):
            raise Refusal("Its rules, settings, skills or classes are missing or cannot be read.") from None


def _from_version_1(file: Json) -> None:
    """Version 1 kept called checks and requests to train inside their journal entries."""
    rolls_by_batch = defaultdict(list)
    for entry in file["journal"]:
        if entry.get("kind") == "roll":
            rolls_by_batch[entry.get("batch")].append(entry.get("data"))

    file["called_checks"] = []
    file["training_requests"] = []
    for entry in file["journal"]:
        waiting = entry.pop("waiting", False)
        if entry.get("kind") not in ("call", "request") or not entry.get("data"):
            continue
        row = {
            "id": new_id(),
            "entry": entry["id"],
            "character": entry["subject"],
            "waiting": waiting,
            "closed_by": entry.get("voided_by"),
        }
        data = entry.pop("data")
        if entry["kind"] == "call":
            file["called_checks"].append(row | first_release.called_check(data, rolls_by_batch[entry["batch"]]))
        else:
            file["training_requests"].append(row | first_release.training_request(data))
    file["version"] = 2


def _repair_events(file: Json) -> None:
    # Events too damaged to be repaired are left for the schema, whose refusal says which field is at fault.
    with suppress(LookupError, TypeError):
        for event in file["events"]:
            event |= first_release.event_repairs(event)


def _spell_out_rules(file: Json) -> None:
    """Version 1 named a rule set and its settings, and had no tables."""
    key = file["campaign"].pop("rules")
    settings = file["campaign"].pop("settings")
    file["campaign"]["system"] = write_system(first_release_rules.system(key, settings))
    columns = first_release_rules.thief_row(key, settings)
    thieves = [each["name"] for each in file["classes"] if each["thief"]] if columns else []
    thief_skills = [each["id"] for each in file["skills"] if each["thievery"]]
    if len(thieves) * len(thief_skills) > MOST_TABLE_ROWS:
        raise Refusal(f"Its thief classes and thief skills would make more than {MOST_TABLE_ROWS:,} table rows.")
    file["tables"] = [
        {"id": new_id(), "skill": skill, "who": who, **(columns or {})} for who in thieves for skill in thief_skills
    ]
    file["sheet_chances"] = []
    file["rules_changes"] = []
