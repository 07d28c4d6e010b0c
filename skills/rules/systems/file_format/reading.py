"""Reads a whole rules file. Uploads, the API and the editor all go through here, so they refuse alike."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import name_key
from skills.rules.checks.dice import LARGEST_MODIFIER
from skills.rules.checks.rolls import Visibility
from skills.rules.systems.abilities import ABILITIES, find_ability, read_ability
from skills.rules.systems.campaign_rules import CampaignRules, Item, OriginRule, SavedCheckRule, SkillRule, identity
from skills.rules.systems.file_format import shape
from skills.rules.systems.file_format.faults import RulesFault, at, must_differ, shaped
from skills.rules.systems.file_format.reading_system import must_be_a_rules_file, read_steps, system_of
from skills.rules.systems.ranks import UNRANKED
from skills.rules.systems.system import AVERAGE_SCORE, System
from skills.rules.systems.tables import LEVEL, Gives, TableRow, read_own_chance

RowShape = TypeVar("RowShape", bound=shape.Shape)
SIGNED_NUMBER = re.compile(r"([+-]?[0-9]{1,4}) ?%?")


def read_rules(data: Any, current: CampaignRules | None = None) -> CampaignRules:
    """A list of skills, classes, backgrounds or saved checks that the file leaves out is taken from `current`."""
    must_be_a_rules_file(data)
    file = shaped(shape.FileShape, data)
    system = system_of(file)
    rules = replace(current or CampaignRules(system), system=system)
    rules = replace(rules, tables=_list("tables", file.tables, partial(table_row_of, system)))
    if file.skills is not None:
        rules = replace(rules, skills=_list("skills", file.skills, _skill))
    if file.classes is not None:
        rules = replace(rules, classes=_list("classes", file.classes, _origin))
    if file.backgrounds is not None:
        rules = replace(rules, backgrounds=_list("backgrounds", file.backgrounds, _origin))
    if file.saved_checks is not None:
        rules = replace(rules, saved_checks=_list("saved_checks", file.saved_checks, _saved_check))
    return rules


def read_table_row(system: System, data: Mapping[str, Any]) -> TableRow:
    return table_row_of(system, shaped(shape.TableShape, data))


def _list(name: str, rows: Sequence[RowShape], read: Callable[[RowShape], Item]) -> tuple[Item, ...]:
    items = []
    for place, row in enumerate(rows):
        with at(name, place):
            items.append(read(row))
    if name == "tables":
        must_differ(name, map(identity, items), "skill", "gives them the same thing in that skill already.")
    else:
        must_differ(name, map(identity, items), "name", "has that name already.")
    return tuple(items)


def table_row_of(system: System, row: shape.TableShape) -> TableRow:
    with at("skill"):
        skill = limits.clean_name(row.skill, "skill")
    with at("for"):
        who = limits.clean_line(row.who, "class or race")
    by = LEVEL if name_key(row.by) == LEVEL else find_ability(row.by)
    if by is None:
        raise RulesFault(("by",), f"A row goes by level, or by one of {', '.join(ABILITIES)}.")
    gives = Gives(row.gives)
    steps = []
    with at("steps"):
        unit = "level" if by == LEVEL else "score"
        for start, value in read_steps(row.steps, unit, 0, limits.LEVEL):
            with at(str(start)):
                steps.append((start, _step_value(system, gives, value)))
    return TableRow(skill, who, by, gives, tuple(steps))


def _step_value(system: System, gives: Gives, value: Any) -> str | int:
    if gives == Gives.ADD:
        found = SIGNED_NUMBER.fullmatch(str(value)[:20].strip().translate(limits.MINUS_SIGNS))
        if not found:
            raise Refusal("Give a whole number to add, such as 10 or -1.")
        return limits.within(int(found[1]), "addition", -LARGEST_MODIFIER, LARGEST_MODIFIER)
    if not isinstance(value, str):
        raise Refusal(f"Give the {gives} as text.")
    return system.read_rank(value) if gives == Gives.RANK else read_own_chance(value, {}).text


def _skill(row: shape.SkillShape) -> SkillRule:
    with at("name"):
        name = limits.clean_name(row.name)
    with at("ability"):
        ability = read_ability(limits.clean_line(row.ability, "ability"))
    with at("covers"):
        covers = limits.clean_line(row.covers, "description", limits.NOTE)
    visibility = Visibility(row.visibility)
    return SkillRule(name, ability, covers, row.target, visibility, row.thievery, row.specialised, row.listed)


def _origin(row: shape.BackgroundShape) -> OriginRule:
    with at("name"):
        name = limits.clean_name(row.name)
    with at("skills"):
        skills = tuple(limits.clean_name(skill, "skill") for skill in row.skills)
    return OriginRule(name, skills, thief=isinstance(row, shape.ClassShape) and row.thief)


def _saved_check(row: shape.SavedCheckShape) -> SavedCheckRule:
    with at("name"):
        name = limits.clean_name(row.name)
    with at("skill"):
        skill = limits.clean_line(row.skill, "skill") or name
    with at("chance"):
        chance = limits.clean_line(row.chance, "chance")
    return SavedCheckRule(name, skill, chance, Visibility(row.visibility), row.hazard, row.modifier, row.hide_target)


def read_saved_chance(system: System, chance: str, *, hazard: bool) -> str:
    """The tidied chance of a saved check, if someone could roll it under this system."""
    read = system.read_chance(chance, dict.fromkeys(ABILITIES, AVERAGE_SCORE), system.rung(UNRANKED).dice)
    system.check(system.side("", UNRANKED), read, hazard=hazard)
    return read.text
