"""Reads a whole rules file. Uploads, the API and the editor all go through here, so they refuse alike."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import name_key
from skills.rules.characters.treasure import to_hundredths
from skills.rules.checks.dice import LARGEST_MODIFIER
from skills.rules.systems.abilities import ABILITIES, find_ability
from skills.rules.systems.campaign_rules import (
    NAMED_LISTS,
    CampaignRules,
    SkillRule,
    identity,
)
from skills.rules.systems.file_format import shape
from skills.rules.systems.file_format.faults import RulesFault, at, must_differ, shaped
from skills.rules.systems.file_format.reading_rolls import (
    by_name_key,
    must_be_a_chain,
    must_be_a_place,
    playable_under,
    read_referee_roll,
)
from skills.rules.systems.file_format.reading_system import must_be_a_rules_file, read_steps, system_of
from skills.rules.systems.renaming import with_each_roll, with_own_names, without_missing_rolls
from skills.rules.systems.system import System
from skills.rules.systems.tables import LEVEL, Gives, TableRow, read_own_chance

SIGNED_NUMBER = re.compile(r"([+-]?[0-9]{1,4}) ?%?")


def read_rules(data: Any, current: CampaignRules | None = None) -> CampaignRules:
    """Whichever named lists the file leaves out are taken from `current`, as is what it omits of experience."""
    must_be_a_rules_file(data)
    file = shaped(shape.FileShape, data)
    system = system_of(file)
    tables = []
    for place, row in enumerate(file.tables):
        with at("tables", place):
            tables.append(table_row_of(system, row))
    must_differ("tables", map(identity, tables), "skill", "gives them the same thing in that skill already.")
    lists: dict[str, Any] = {
        name: tuple(getattr(file, name)) for name in NAMED_LISTS if getattr(file, name) is not None
    }
    for name, items in lists.items():
        must_differ(name, map(identity, items), "name", "has that name already.")
    rules = replace(current or CampaignRules(system), system=system, tables=tuple(tables), **lists)
    if file.experience_rate is not None:
        with at("experience_rate"):
            rate = to_hundredths(Decimal(str(file.experience_rate)), "rate", limits.EXPERIENCE_RATE)
        rules = replace(rules, experience_rate=rate)
    rules = replace(rules, earned_by=file.earned_by or rules.earned_by)
    if "level_training" in file.model_fields_set:
        rules = replace(rules, level_training=file.level_training)
    for place, skill in enumerate(file.skills or ()):
        with at("skills", place, "fallback"):
            system.must_be_a_fallback(skill.fallback)
    saved = by_name_key(rules.referee_rolls)
    for place, roll in enumerate(file.referee_rolls or ()):
        with at("referee_rolls", place):
            read_referee_roll(roll)
            must_be_a_chain(roll.name, roll.then, saved)
    for position, each in enumerate(file.places or ()):
        with at("places", position):
            must_be_a_place(each, system, saved)
    if file.skills is None:
        rules = replace(rules, skills=with_playable_fallbacks(rules.skills, system))
    if file.places is None:
        rules = with_playable_places(without_missing_rolls(rules))
    return with_own_names(rules)


def with_playable_places(rules: CampaignRules) -> CampaignRules:
    """A guide's roll whose chance the system cannot read falls back on the skill's usual roll."""
    places = with_each_roll(rules.places, lambda roll: playable_under(rules.system, roll) if roll.skill else roll)
    return replace(rules, places=places)


def with_playable_fallbacks(skills: Iterable[SkillRule], system: System) -> tuple[SkillRule, ...]:
    """A skill whose fallback this system cannot read, such as a difficulty that it lacks, is left with none."""
    return tuple(each if system.can_fall_back_on(each.fallback) else replace(each, fallback="") for each in skills)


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
    if gives in (Gives.ADD, Gives.HELP):
        found = SIGNED_NUMBER.fullmatch(str(value)[:20].strip().translate(limits.MINUS_SIGNS))
        if not found:
            raise Refusal("Give a whole number to add, such as 10 or -1.")
        return limits.within(int(found[1]), "addition", -LARGEST_MODIFIER, LARGEST_MODIFIER)
    if not isinstance(value, str):
        raise Refusal(f"Give the {gives} as text.")
    return system.read_rank(value) if gives == Gives.RANK else read_own_chance(value, {}).text
