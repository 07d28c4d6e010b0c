"""Reads Foundry actors of Old-School Essentials, Swords & Wizardry and Basic Fantasy."""

import re
from fractions import Fraction
from math import floor
from typing import Any

from campaign import files, limits
from campaign.errors import Refusal
from campaign.wording import and_list
from skills.rules import ABILITIES, CharacterDraft, System
from skills.transfer.rosters import cells
from skills.transfer.rosters.rows import ImportedParty

# Such as `GP`, `Gold pieces` or `[01.00] Gold (gp)`, and never `Gold ring`.
COIN = re.compile(
    r"(\[[^\]]*\] ?)?([pgesc]p|(platinum|gold|electrum|silver|copper)( (pieces?|coins?))?|.*\([pgesc]p\))",
    re.IGNORECASE,
)
DECIMAL = re.compile(r"[0-9]{1,12}(\.[0-9]{1,20})?")


def read(data: Any, rules: System) -> ImportedParty:
    actors = data if isinstance(data, list) and data else [data]
    limits.within(len(actors), "number of actors", 1, limits.ROWS)
    reading = ImportedParty([], [])
    for actor in actors:
        name, kind, system = _text(actor, "name"), _text(actor, "type"), _system(actor)
        if not kind or not system:
            raise Refusal("That JSON file is not a Foundry actor. In Foundry, choose Export Data on one.", "file")
        with files.faults_in(f"The actor {limits.clean_line(name[:40], 'name')}".strip()):
            if kind != "character":
                raise Refusal(f"It is a {limits.clean_line(kind[:40], 'type')}, and only a character can be imported.")
            reading.drafts.append(_draft(actor, system).tidied(rules))
        extras = ["items and periods"] if actor.get("items") else []
        reading.notes.append(f"Left out of {name}: {and_list([*extras, 'combat figures', 'biography'])}.")
    return reading


def _at(data: Any, path: str) -> Any:
    """Each system wraps some values as `{"value": …}` and leaves others bare."""
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data.get("value") if isinstance(data, dict) else data


def _text(data: Any, *paths: str) -> str:
    values = (_at(data, path) for path in paths)
    return next((str(value).strip() for value in values if isinstance(value, str | int | float)), "")


def _system(document: Any) -> dict[str, Any]:
    system = (document.get("system") or document.get("data")) if isinstance(document, dict) else None
    return system if isinstance(system, dict) else {}


def _draft(actor: dict[str, Any], system: dict[str, Any]) -> CharacterDraft:
    if not isinstance(system.get("scores") or system.get("abilities"), dict) or not (
        {"class", "level", "scores"} & set(system)
    ):
        raise Refusal("It is not from Old-School Essentials, Swords & Wizardry or Basic Fantasy.")
    purse = _text(system, "treasure.gp", "money.gp")
    return CharacterDraft(
        name=_text(actor, "name"),
        character_class=_text(system, "details.class", "class"),
        level=cells.level(_text(system, "details.level", "level")),
        scores={name: cells.score(_text(system, f"scores.{name}", f"abilities.{name}")) for name in ABILITIES},
        gold=(floor(Fraction(purse)) if DECIMAL.fullmatch(purse) else cells.gold(purse)) if purse else _coins(actor),
    )


def _coins(actor: dict[str, Any]) -> int | None:
    """At the file's own rates, since platinum is worth 5 at some tables and 10 at others."""
    items, worth = actor.get("items"), []
    for item in items if isinstance(items, list) else ():
        name, system = _text(item, "name")[: limits.NAME], _system(item)
        if system.get("treasure") is True and COIN.fullmatch(name):
            numbers = [_text(system, key) or "0" for key in ("cost", "quantity")]
            if not all(map(DECIMAL.fullmatch, numbers)):
                raise Refusal(
                    f"The coins “{limits.clean_line(name, 'name')}” have a cost or quantity that is no number."
                )
            worth.append(Fraction(numbers[0]) * Fraction(numbers[1]))
    return floor(sum(worth)) if worth else None
