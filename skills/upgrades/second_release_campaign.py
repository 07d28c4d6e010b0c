"""Carries the corrections of `second_release_rules` into a campaign's rows, its changes of rules and its log.

The rows are shaped as in a campaign file. The importer's lists parse each row as it is read, so a changed row is
assigned back.
"""

from collections.abc import Collection
from copy import deepcopy
from datetime import UTC, datetime

from campaign.ids import new_id
from skills.upgrades.first_release import Json
from skills.upgrades.second_release import LISTENING_AND_SEARCHING, should_be_blind
from skills.upgrades.second_release_rules import correct, flags_left_behind, is_reaction_as_given, name_key


def correct_campaign(file: Json) -> None:
    """Changes `file` in place. It reads the lists of rules and `rules_changes`, and only adds to the `journal`."""
    system = file["campaign"]["system"]
    if system["version"] != 1:
        return
    left_behind: set[str] = set()
    for record in file["rules_changes"]:
        left_behind |= flags_left_behind(record["before"], record["after"])
    as_stored = _rules_of(file)
    rules = deepcopy(as_stored)
    changes = correct(rules, left_behind)
    for index, record in enumerate(file["rules_changes"]):
        file["rules_changes"][index] = _corrected_record(record, as_stored, left_behind)
    if changes:
        _store(file, rules)
        file["journal"].append(_entry(file["campaign"]["day"], changes))


def _corrected_record(record: Json, campaign: Json, left_behind: Collection[str]) -> Json:
    """Undo and redo apply the difference between a record's two sides, so both sides get the corrections too."""
    # A skill that the campaign has from elsewhere is not the record's to give, or an undo would take it away.
    from_elsewhere = _skill_keys(campaign) - _skill_keys(record["before"]) - _skill_keys(record["after"])
    # No record held the referee's rolls, but the reaction now comes and goes with the book.
    reactions = [roll for roll in campaign["referee_rolls"] if is_reaction_as_given(roll)]
    # A place is built on these.
    used = [roll for roll in campaign["referee_rolls"] if name_key(roll["name"]) in ("wandering monsters", "surprise")]
    rolls = {roll["name"]: roll for roll in (*used, *reactions[:1])}.values()
    corrected = deepcopy(record)
    for rules in (corrected["before"], corrected["after"]):
        rules["referee_rolls"] = [{field: roll[field] for field in roll if field != "id"} for roll in rolls]
        _make_listening_blind(rules)
        correct(rules, left_behind)
        rules["skills"] = [skill for skill in rules["skills"] if name_key(skill["name"]) not in from_elsewhere]
    return corrected


def _skill_keys(rules: Json) -> set[str]:
    return {name_key(skill["name"]) for skill in rules["skills"]}


def _make_listening_blind(rules: Json) -> None:
    for list_name in LISTENING_AND_SEARCHING:
        for row in rules[list_name]:
            if should_be_blind(list_name, row["name"], row.get("visibility", "public")):
                row["visibility"] = "blind"


def _rules_of(file: Json) -> Json:
    """The rows as a rules file has them, each still with its id."""
    names = {skill["id"]: skill["name"] for skill in file["skills"]}
    lists = {
        "skills": list(file["skills"]),
        "backgrounds": [row | {"skills": [names[id] for id in row["skills"]]} for row in file["backgrounds"]],
        "classes": list(file["classes"]),
        "tables": [_table_row(row, names[row["skill"]]) for row in file["tables"]],
        "saved_checks": list(map(_saved_check, file["saved_checks"])),
        "referee_rolls": list(file["saved_rolls"]),
    }
    return dict(file["campaign"]["system"]) | lists


def _table_row(row: Json, skill: str) -> Json:
    steps = {str(start): value for start, value in row["steps"]["steps"]}
    return {"skill": skill, "for": row["who"], "by": row["by"], "gives": row["gives"], "steps": steps}


def _saved_check(row: Json) -> Json:
    (attempt,) = row["request"]["attempts"]
    asked = {"skill": attempt["entrant"]["skill"], "chance": attempt.get("chance", ""), "hazard": attempt.get("hazard")}
    seen = {field: row["request"][field] for field in ("visibility", "hide_target") if field in row["request"]}
    return {"name": row["name"], "modifier": attempt["entrant"].get("modifier", 0), **asked, **seen}


def _store(file: Json, rules: Json) -> None:
    lists = ("skills", "backgrounds", "classes", "tables", "saved_checks", "referee_rolls", "places", "lights")
    file["campaign"]["system"] = {field: value for field, value in rules.items() if field not in lists}
    for index, skill in enumerate(rules["skills"]):
        if "id" in skill:
            file["skills"][index] = skill
        else:
            skill["id"] = new_id()
            file["skills"].append(skill)
    ids = {skill["name"]: skill["id"] for skill in rules["skills"]}
    for index, background in enumerate(rules["backgrounds"]):
        file["backgrounds"][index] = background | {"skills": sorted(ids[name] for name in background["skills"])}
    for row in rules["tables"][len(file["tables"]) :]:
        steps = {"version": 1, "steps": [[int(start), value] for start, value in row["steps"].items()]}
        columns = {"skill": ids[row["skill"]], "who": row["for"], "by": row["by"], "gives": row["gives"]}
        file["tables"].append({"id": new_id(), **columns, "steps": steps})
    for index, (row, check) in enumerate(zip(file["saved_checks"], rules["saved_checks"], strict=True)):
        (attempt,) = row["request"]["attempts"]
        attempt["entrant"]["skill"] = check["skill"]
        if not check["chance"]:
            attempt.pop("chance", None)
        file["saved_checks"][index] = row
    for name, rows in (("saved_rolls", rules["referee_rolls"]), ("classes", rules["classes"])):
        for index, row in enumerate(rows):
            if "id" in row:
                file[name][index] = row
            else:
                file[name].append({"id": new_id(), **row})
    for name in ("places", "lights"):
        file[name] = [{"id": new_id(), **row} for row in rules[name]]


def _entry(day: int, changes: list[str]) -> Json:
    """It is a notice, which Undo passes over. Only referees see it, since it tells of parts that players cannot see."""
    return {
        "id": new_id(),
        "day": day,
        "kind": "table",
        "audience": "referees",
        "batch": new_id(),
        "actor_name": "Journeyman",
        "written": datetime.now(UTC).isoformat(),
        "says": [f"The upgrade to 3.0 brings these to the rules: {'; '.join(changes)}."],
    }
