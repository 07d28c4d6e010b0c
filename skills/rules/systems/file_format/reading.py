"""Reads a whole rules file. Uploads, the API and the editor all go through here, so they refuse alike."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import name_key
from skills.rules.checks.dice import LARGEST_MODIFIER
from skills.rules.systems.abilities import ABILITIES, find_ability
from skills.rules.systems.campaign_rules import (
    NAMED_LISTS,
    CampaignRules,
    identity,
)
from skills.rules.systems.file_format import shape
from skills.rules.systems.file_format.faults import RulesFault, at, must_differ, shaped
from skills.rules.systems.file_format.reading_system import must_be_a_rules_file, read_steps, system_of
from skills.rules.systems.ranks import UNRANKED
from skills.rules.systems.system import AVERAGE_SCORE, System
from skills.rules.systems.tables import LEVEL, Gives, TableRow, read_own_chance

SIGNED_NUMBER = re.compile(r"([+-]?[0-9]{1,4}) ?%?")


def read_rules(data: Any, current: CampaignRules | None = None) -> CampaignRules:
    """A list of skills, classes, backgrounds or saved checks that the file leaves out is taken from `current`."""
    must_be_a_rules_file(data)
    file = shaped(shape.FileShape, data)
    system = system_of(file)
    tables = []
    for place, row in enumerate(file.tables):
        with at("tables", place):
            tables.append(table_row_of(system, row))
    must_differ("tables", map(identity, tables), "skill", "gives them the same thing in that skill already.")
    lists = {name: tuple(getattr(file, name)) for name in NAMED_LISTS if getattr(file, name) is not None}
    for name, items in lists.items():
        must_differ(name, map(identity, items), "name", "has that name already.")
    return replace(current or CampaignRules(system), system=system, tables=tuple(tables), **lists)


def read_table_row(system: System, data: Mapping[str, Any]) -> TableRow:
    return table_row_of(system, shaped(shape.TableShape, data))


def table_row_of(system: System, row: shape.TableShape) -> TableRow:
    by = LEVEL if name_key(row.by) == LEVEL else find_ability(row.by)
    if by is None:
        raise RulesFault(("by",), f"A row goes by level, or by one of {', '.join(ABILITIES)}.")
    steps = []
    with at("steps"):
        unit = "level" if by == LEVEL else "score"
        for start, value in read_steps(row.steps, unit, 0, limits.LEVEL):
            with at(str(start)):
                steps.append((start, _step_value(system, row.gives, value)))
    return TableRow(row.skill, row.who, by, row.gives, tuple(steps))


def _step_value(system: System, gives: Gives, value: Any) -> str | int:
    if gives == Gives.ADD:
        found = SIGNED_NUMBER.fullmatch(str(value)[:20].strip().translate(limits.MINUS_SIGNS))
        if not found:
            raise Refusal("Give a whole number to add, such as 10 or -1.")
        return limits.within(int(found[1]), "addition", -LARGEST_MODIFIER, LARGEST_MODIFIER)
    if not isinstance(value, str):
        raise Refusal(f"Give the {gives} as text.")
    return system.read_rank(value) if gives == Gives.RANK else read_own_chance(value, {}).text


def read_saved_chance(system: System, chance: str, *, hazard: bool) -> str:
    """The tidied chance of a saved check, if someone could roll it under this system."""
    read = system.read_chance(chance, dict.fromkeys(ABILITIES, AVERAGE_SCORE), system.rung(UNRANKED).dice)
    system.check(system.side("", UNRANKED), read, hazard=hazard)
    return read.text
