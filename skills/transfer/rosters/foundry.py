"""Reads Foundry actors of Old-School Essentials, Swords & Wizardry and Basic Fantasy."""

from collections.abc import Iterator
from typing import Any

from campaign import files, limits
from campaign.errors import Refusal
from skills.rules import ABILITIES, CallingNames, CharacterDraft, System
from skills.transfer.rosters import cells, coins, levels
from skills.transfer.rosters.actor_fields import items_of, label, system_of, text_at
from skills.transfer.rosters.reading import ImportedParty, listed

GAMES = "Actors are read from Old-School Essentials, Swords & Wizardry and Basic Fantasy."


def read(data: Any, rules: System, names: CallingNames) -> Iterator[ImportedParty]:
    """A file holds one actor, or a list of them. Each is read by itself."""
    actors = data if isinstance(data, list) and data else [data]
    limits.within(len(actors), "number of actors", 1, limits.ROWS)
    for actor in actors:
        if not text_at(actor, "type") or not system_of(actor):
            advice = "In Foundry, choose Export Data on one. From any other tool, use a spreadsheet or a CSV file"
            raise Refusal(f"That JSON file is not a Foundry actor. {advice}, with a row for each character.", "file")
        with files.faults_in(f"The actor {limits.clean_line(text_at(actor, 'name')[:40], 'name')}".strip()):
            _must_be_readable(actor)
            reading = _character(actor, rules, names)
        yield reading


def _must_be_readable(actor: dict[str, Any]) -> None:
    kind = limits.clean_line(text_at(actor, "type")[:40], "type")
    if kind.lower() == "monster":
        raise Refusal("It is a monster, and only a character can be imported.")
    system = system_of(actor)
    scores = system.get("scores") or system.get("abilities")
    has_scores = isinstance(scores, dict) and "dex" in scores
    if not has_scores or not {"class", "level", "scores"} & set(system):
        raise Refusal(f"It is not a character of a game that can be read. {GAMES} For another, use a spreadsheet.")
    if kind.lower() != "character":
        raise Refusal(f"Its type is “{kind}”, and only a character can be imported. {GAMES}")


def _character(actor: dict[str, Any], rules: System, names: CallingNames) -> ImportedParty:
    system = system_of(actor)
    in_class = levels.in_class(text_at(system, "details.class", "class"))
    in_own_cell = levels.in_cell(text_at(system, "details.level", "level"))
    calling = levels.settle(in_class, in_own_cell, text_at(system, "race", "ancestry"), names)
    purse = coins.purse_of(actor)
    draft = CharacterDraft(
        name=text_at(actor, "name"),
        character_class=calling.name,
        level=calling.level,
        levels=calling.levels,
        race=calling.race,
        scores={name: cells.score(text_at(system, f"scores.{name}", f"abilities.{name}")) for name in ABILITIES},
        gold=purse.gold,
        **_experience(system, calling.level),
    ).tidied(rules)

    notes = [f"{draft.name}: {remark}" for remark in calling.remarks]
    if purse.uncounted:
        notes.append(f"Not counted in {draft.name}’s gold: {listed(purse.uncounted)}.")
    notes.append(f"Left out of {draft.name}: {listed(_left_out(actor))}.")
    return ImportedParty([draft], notes=notes)


def _experience(system: dict[str, Any], level: int) -> dict[str, Any]:
    """A 0 past the first level was never filled in.

    Only Old-School Essentials has a bonus, and a next level that is not merely its template's.
    """
    xp = next(iter(cells.experience(text_at(system, "details.xp", "xp"))), None)
    if xp is None or (xp == 0 and level > 1):
        return {}
    needed = next(iter(cells.experience(text_at(system, "details.xp.next"))), None)
    return {"xp": xp, "xp_bonus": cells.bonus(text_at(system, "details.xp.bonus")), "next_level_xp": needed or None}


def _left_out(actor: dict[str, Any]) -> list[str]:
    parts = ["combat figures", "biography"]
    if "exploration" in system_of(actor):
        parts.append("exploration chances")
    items = (label(text_at(item, "name")) for item in items_of(actor) if not coins.is_treasure(item))
    return [*parts, *dict.fromkeys(filter(None, items))]
