"""Brings a campaign file of an earlier version up to the present one, before it is checked."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from campaign.errors import Refusal
from campaign.ids import new_id
from skills.upgrades import first_release, first_release_rules, second_release, second_release_campaign
from skills.upgrades.first_release import Json

# The limit that the second release put on a campaign's table rows.
MOST_TABLE_ROWS = 500


def upgrade(file: Json, new_list: Callable[[], Any] = list) -> None:
    """Changes `file` in place. `new_list` makes any list that may grow long.

    The importer's lists parse each row as it is read, to save memory. So a step must assign a changed row back.
    """
    if file.get("version") == 1:
        _from_version_1(file, new_list)
    if file.get("version") == 2:
        _from_version_2(file)


def _from_version_1(file: Json, new_list: Callable[[], Any]) -> None:
    try:
        _move_calls_and_requests(file, new_list)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise Refusal("Its journal is missing, or holds a call or a request that cannot be read.") from None
    _repair_events(file)
    file["saved_rolls"] = [{"id": new_id(), **columns} for columns in first_release.STARTING_ROLLS]
    try:
        _spell_out_rules(file)
    except (AttributeError, LookupError, TypeError):
        raise Refusal("Its rules, settings, skills or classes are missing or cannot be read.") from None
    file["version"] = 2


def _from_version_2(file: Json) -> None:
    _make_listening_blind(file)
    try:
        _gather_checks(file)
    except (AttributeError, LookupError, TypeError):
        raise Refusal("Its saved checks or its calls are missing or cannot be read.") from None
    # Rules too damaged to be corrected are left for the schema, whose refusal says which field is at fault.
    with suppress(AttributeError, LookupError, TypeError, ValueError):
        second_release_campaign.correct_campaign(file)
    file["version"] = 3


def _move_calls_and_requests(file: Json, new_list: Callable[[], Any]) -> None:
    """Version 1 kept called checks and requests to train inside their journal entries."""
    journal = file["journal"]
    called_batches = {entry.get("batch") for entry in journal if entry.get("kind") == "call"}
    rolls_by_batch: dict[str, Any] = defaultdict(new_list)
    for entry in journal:
        if entry.get("kind") == "roll" and entry.get("batch") in called_batches:
            rolls_by_batch[entry["batch"]].append(entry.get("data"))

    file["called_checks"] = new_list()
    file["training_requests"] = new_list()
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
    file["campaign"]["system"] = first_release_rules.system(key, settings)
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


def _gather_checks(file: Json) -> None:
    """Version 2 spread a saved check, and each part of a call, over several fields."""
    for index, row in enumerate(file["saved_checks"]):
        columns = {name: row.pop(name) for name in second_release.SAVED_CHECK_COLUMNS}
        file["saved_checks"][index] = row | {"request": second_release.saved_request(columns)}
    for index, row in enumerate(file["called_checks"]):
        columns = {name: row.pop(name) for name in second_release.CALL_COLUMNS}
        file["called_checks"][index] = row | {"request": second_release.called_request(columns, row["character"])}
