"""Writes a table's rules as a rules file."""

from typing import Any

from skills.rules.systems.campaign_rules import CampaignRules, SavedCheckRule, SkillRule
from skills.rules.systems.file_format import shape
from skills.rules.systems.system import PointsRow, Rung, System
from skills.rules.systems.tables import Gives, TableRow

Json = dict[str, Any]


def write_rules(rules: CampaignRules) -> Json:
    return {
        **write_system(rules.system),
        "skills": [_skill(skill) for skill in rules.skills],
        "tables": [write_table_row(rules.system, row) for row in rules.tables],
        "classes": [{"name": each.name, "skills": list(each.skills), "thief": each.thief} for each in rules.classes],
        "backgrounds": [{"name": each.name, "skills": list(each.skills)} for each in rules.backgrounds],
        "saved_checks": [_saved_check(check) for check in rules.saved_checks],
    }


def write_system(system: System) -> Json:
    return {
        "format": shape.FORMAT,
        "version": shape.VERSION,
        "title": system.title,
        "preset": system.preset,
        "credit": system.credit,
        "direction": system.direction.value,
        "target": system.target,
        "difficulties": dict(system.difficulties),
        "naturals": system.naturals.value,
        "modifiers": {str(score): modifier for score, modifier in system.modifiers},
        "ranks": [_rank(system, rung) for rung in system.ranks],
        "points": [_points(row) for row in system.points],
        "top_face": system.top_face,
        "half_level": system.half_level,
        "origins_teach": system.origins_teach,
        "claims_own_dice": system.claims_own_dice,
        "notes": [{"topic": note.topic.value, "text": note.text, "house": note.house} for note in system.notes],
    }


def write_table_row(system: System, row: TableRow) -> Json:
    def written(value: str | int) -> str | int:
        return system.rank_name(int(value)) if row.gives == Gives.RANK else value

    steps = {str(start): written(value) for start, value in row.steps}
    return {"skill": row.skill, "for": row.who, "by": row.by, "gives": row.gives.value, "steps": steps}


def _rank(system: System, rung: Rung) -> Json:
    return {
        "name": rung.name,
        "dice": rung.dice.plain,
        "keep": rung.dice.keep,
        "add": rung.add,
        "points": rung.points,
        "level": rung.level,
        "days": rung.days,
        "price": rung.price,
        "teacher": None if rung.teacher is None else system.rank_name(rung.teacher),
        "bonuses": list(rung.bonuses),
    }


def _points(row: PointsRow) -> Json:
    return {"for": row.who, "first": row.first, "then": row.then, "from": row.from_level, "every": row.every}


def _skill(skill: SkillRule) -> Json:
    return {
        "name": skill.name,
        "ability": skill.ability,
        "covers": skill.covers,
        "target": skill.target,
        "visibility": skill.visibility.value,
        "thievery": skill.thievery,
        "specialised": skill.specialised,
        "listed": skill.listed,
    }


def _saved_check(check: SavedCheckRule) -> Json:
    return {
        "name": check.name,
        "skill": check.skill,
        "chance": check.chance,
        "visibility": check.visibility.value,
        "hazard": check.hazard,
        "modifier": check.modifier,
        "hide_target": check.hide_target,
    }
