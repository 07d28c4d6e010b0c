"""Writes a table's rules as a rules file."""

from dataclasses import fields
from typing import Any

from pydantic_core import to_jsonable_python

from skills.rules.characters.treasure import from_hundredths
from skills.rules.systems.campaign_rules import NAMED_LISTS, CampaignRules
from skills.rules.systems.file_format import shape
from skills.rules.systems.system import Rung, System
from skills.rules.systems.tables import Gives, TableRow

Json = dict[str, Any]


def write_rules(rules: CampaignRules) -> Json:
    lists = {name: to_jsonable_python(getattr(rules, name)) for name in NAMED_LISTS}
    return {
        **write_system(rules.system),
        "tables": [write_table_row(rules.system, row) for row in rules.tables],
        **lists,
        "experience_rate": float(from_hundredths(rules.experience_rate)),
        "earned_by": rules.earned_by.value,
        "level_training": to_jsonable_python(rules.level_training),
    }


def write_system(system: System) -> Json:
    values = {field.name: getattr(system, field.name) for field in fields(System)}
    values |= {
        "format": shape.FORMAT,
        "version": shape.VERSION,
        "difficulties": dict(system.difficulties),
        "modifiers": {str(score): modifier for score, modifier in system.modifiers},
        "ranks": [_rank(system, rung) for rung in system.ranks],
    }
    return shape.SystemShape.model_construct(**values).model_dump(mode="json", by_alias=True)


def write_table_row(system: System, row: TableRow) -> Json:
    def written(value: str | int) -> str | int:
        return system.rank_name(int(value)) if row.gives == Gives.RANK else value

    steps = {str(start): written(value) for start, value in row.steps}
    return {"skill": row.skill, "for": row.who, "by": row.by, "gives": row.gives.value, "steps": steps}


def _rank(system: System, rung: Rung) -> shape.RankShape:
    values: Json = vars(rung) | {
        "dice": rung.dice.plain,
        "keep": rung.dice.keep,
        "teacher": None if rung.teacher is None else system.rank_name(rung.teacher),
        "bonuses": list(rung.bonuses),
    }
    return shape.RankShape.model_construct(**values)
