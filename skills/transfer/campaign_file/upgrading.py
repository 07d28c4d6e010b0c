"""Brings a campaign file of an earlier version up to the present one, before it is checked."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from campaign.errors import Refusal
from campaign.ids import new_id
from skills.models import first_release, first_release_rules, second_release
from skills.models.starting_rolls import STARTING_ROLLS
from skills.rules import MOST_TABLE_ROWS, write_system
from skills.transfer.campaign_file.splitting import JsonRows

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
    if file.get("version") == 2:
        _make_listening_blind(file)
        file["version"] = 3


def _from_version_1(file: Json) -> None:
    """Version 1 kept called checks and requests to train inside their journal entries."""
    journal = file["journal"]
    called_batches = {entry.get("batch") for entry in journal if entry.get("kind") == "call"}
    rolls_by_batch: dict[str, JsonRows] = defaultdict(JsonRows)
    for entry in journal:
        if entry.get("kind") == "roll" and entry.get("batch") in called_batches:
            rolls_by_batch[entry["batch"]].append(entry.get("data"))

    file["called_checks"] = JsonRows()
    file["training_requests"] = JsonRows()
    for index, entry in enumerate(journal):
        is_pending = entry.get("kind") in ("call", "request") and entry.get("data")
        if not is_pending and "waiting" not in entry:
            continue
        waiting = entry.pop("waiting", False)
        if is_pending:
            row = {
                "id": new_id(),
                "entry": entry["id"],
                "character": entry["subject"],
                "waiting": waiting,
                "closed_by": entry.get("voided_by"),
            }
            data = entry.pop("data")
            if entry["kind"] == "call":
                rolls = list(rolls_by_batch.get(entry["batch"], ()))
                file["called_checks"].append(row | first_release.called_check(data, rolls))
            else:
                file["training_requests"].append(row | first_release.training_request(data))
        journal[index] = entry
    file["version"] = 2


def _repair_events(file: Json) -> None:
    # Events too damaged to be repaired are left for the schema, whose refusal says which field is at fault.
    with suppress(LookupError, TypeError):
        for index, event in enumerate(file["events"]):
            repairs = first_release.event_repairs(event)
            if repairs:
                file["events"][index] = event | repairs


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


def _make_listening_blind(file: Json) -> None:
    # Rows too damaged to be read are left for the schema, whose refusal says which field is at fault.
    with suppress(AttributeError, LookupError, TypeError):
        for name in second_release.LISTENING_AND_SEARCHING:
            for index, row in enumerate(file[name]):
                if second_release.should_be_blind(name, row["name"], row.get("visibility", "public")):
                    file[name][index] = row | {"visibility": "blind"}
