"""Loads a campaign’s rows into the pure `Party`, in a fixed number of queries. Nearly every write ends with this."""

import json
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from campaign.models import Campaign
from campaign.models.sql import Row, select
from campaign.wording import name_key
from skills.models.stored import STAGES_JSON, STEPS_JSON, system_from_text
from skills.rules import (
    Awards,
    Character,
    Costs,
    Course,
    Event,
    EventKind,
    Gives,
    Grant,
    KnownTeacher,
    LevelGain,
    Origin,
    OtherNames,
    Party,
    Skill,
    SkillRule,
    Source,
    System,
    TableRow,
    Teacher,
    Visibility,
    stranger_key,
    without_the_unused,
)

CHARACTERS = """
    SELECT own.*, player.name AS player__name, player.uid AS player__uid
    FROM skills_character own LEFT JOIN campaign_member player ON player.id = own.player_id
    WHERE own.campaign_id = %s ORDER BY own.id
"""
# The backgrounds and the classes, with a row for each of their skills.
ORIGINS = """
    SELECT FALSE AS is_class, own.uid, own.name, FALSE AS thief, '[]' AS xp, '[]' AS also, FALSE AS race,
        skill.uid AS skill__uid
    FROM skills_background own
    LEFT JOIN skills_background_skills link ON link.background_id = own.id
    LEFT JOIN skills_skill skill ON skill.id = link.skill_id
    WHERE own.campaign_id = %s
    UNION ALL
    SELECT TRUE, own.uid, own.name, own.thief, own.xp, own.also, own.race, skill.uid
    FROM skills_characterclass own
    LEFT JOIN skills_characterclass_skills link ON link.characterclass_id = own.id
    LEFT JOIN skills_skill skill ON skill.id = link.skill_id
    WHERE own.campaign_id = %s
"""
AWARDS = """
    SELECT who.uid, COUNT(*) AS count, SUM(own.experience) AS experience,
        SUM(CASE WHEN own.earned_by = 'spending' THEN own.gold ELSE 0 END) AS spent,
        SUM(CASE WHEN own.earned_by = 'treasure' THEN own.gold ELSE 0 END) AS found
    FROM skills_award own
    JOIN campaign_entry entry ON entry.id = own.entry_id JOIN skills_character who ON who.id = own.character_id
    WHERE own.campaign_id = %s AND entry.voided_by_id IS NULL GROUP BY who.uid
"""
# The table that each of these columns refers to.
REFERENCES = {
    "character": "skills_character",
    "teacher": "skills_character",
    "skill": "skills_skill",
    "course": "skills_course",
}
# What makes a value of each of these types from the database's own. Text and numbers need nothing.
READERS: dict[object, Callable[[Any], Any]] = {
    bool: bool,
    Visibility: Visibility,
    Costs: json.loads,
    OtherNames: lambda text: tuple(json.loads(text)),
}
SKILL_FIELDS = {field.name: READERS.get(field.type) for field in fields(SkillRule)}


def rules_of(campaign: Campaign) -> System:
    return system_from_text(campaign.system)


def load_party(campaign: Campaign) -> Party:
    """Each row is read before the rows that it refers to, so a write that lands in between leaves nothing dangling."""
    awards = _awards(campaign)
    level_grants = _level_grants(campaign)
    events = _events(campaign)
    courses = _courses(campaign)
    grants = _grants(campaign)
    backgrounds, classes = _origins(campaign)
    table_rows = _all("skills_tablerow", campaign, "skill")
    sheet_chances = _sheet_chances(campaign)
    teachers = _all("skills_knownteacher", campaign, "skill")
    skill_rows = _all("skills_skill", campaign)
    skills = _skills(skill_rows)
    characters = _characters(campaign, sheet_chances, skills)

    standing_courses = {course.id for course in courses}
    events = tuple(event for event in events if not event.course or event.course in standing_courses)
    tables = _tables(table_rows, skills)
    party = Party(
        rules=rules_of(campaign),
        characters=characters,
        skills=skills,
        backgrounds=backgrounds,
        classes=classes,
        tables=tables,
        grants=grants,
        courses=courses,
        events=events,
        teachers=tuple(
            KnownTeacher(row["uid"], row["name"], row["skill__uid"], row["rank"], bool(row["listed"]))
            for row in teachers
        ),
        hidden_teachers=frozenset(stranger_key(row["name"]) for row in teachers if row["hidden"]),
        level_grants=level_grants,
        awards=awards,
    )
    return without_the_unused(party, not_kept={row["uid"] for row in (*skill_rows, *teachers) if not row["kept"]})


def _columns(references: tuple[str, ...]) -> str:
    """All of a row's own columns, and as `skill__uid` and so on, the id of each row that it refers to."""
    ids = [f"(SELECT uid FROM {REFERENCES[name]} WHERE id = own.{name}_id) AS {name}__uid" for name in references]
    return ", ".join(["own.*", *ids])


def _all(table: str, campaign: Campaign, *references: str) -> list[Row]:
    return select(f"SELECT {_columns(references)} FROM {table} own WHERE campaign_id = %s ORDER BY id", campaign.pk)


def _standing_facts(table: str, campaign: Campaign, *references: str) -> list[Row]:
    """The facts that are not void, in order of writing."""
    query = f"""
        SELECT {_columns(references)} FROM {table} own JOIN campaign_entry entry ON entry.id = own.entry_id
        WHERE own.campaign_id = %s AND entry.voided_by_id IS NULL ORDER BY own.entry_id, own.id
    """
    return select(query, campaign.pk)


def _teacher(row: Row) -> Teacher | None:
    if not row["teacher_name"]:
        return None
    return Teacher(row["teacher_name"], row["teacher_rank"], row["teacher__uid"] or "")


def _events(campaign: Campaign) -> tuple[Event, ...]:
    return tuple(
        Event(
            order=row["entry_id"],
            day=row["booked_for"] or row["day"],
            kind=EventKind(row["kind"]),
            character=row["character__uid"] or stranger_key(row["teacher_name"]),
            course=row["course__uid"] or "",
            until=row["until"],
            amount=row["amount"],
            reason=row["reason"],
            teacher=_teacher(row),
            skill=row["skill__uid"] or "",
            id=row["uid"],
            for_xp=bool(row["for_xp"]),
        )
        for row in _standing_facts("skills_event", campaign, "character", "skill", "teacher", "course")
    )


def _courses(campaign: Campaign) -> tuple[Course, ...]:
    return tuple(
        Course(
            order=row["entry_id"],
            day=row["day"],
            id=row["uid"],
            character=row["character__uid"],
            skill=row["skill__uid"] or "",
            stages=STAGES_JSON.read(json.loads(row["stages"])).stages,
            price=row["price"],
            teacher=_teacher(row),
            lesson=row["lesson"],
            project=row["project"],
            not_before=row["not_before"],
            when_free=bool(row["when_free"]),
            gives_level=bool(row["gives_level"]),
            calling=row["calling"],
        )
        for row in _standing_facts("skills_course", campaign, "character", "skill", "teacher")
    )


def _grants(campaign: Campaign) -> tuple[Grant, ...]:
    return tuple(
        Grant(
            order=row["entry_id"],
            day=row["day"],
            character=row["character__uid"],
            skill=row["skill__uid"],
            rank=row["rank"],
            source=Source(row["source"]),
            overrules=row["overrules"],
        )
        for row in _standing_facts("skills_skilllevel", campaign, "character", "skill")
    )


def _level_grants(campaign: Campaign) -> tuple[LevelGain, ...]:
    rows = _standing_facts("skills_levelgrant", campaign, "character")
    return tuple(
        LevelGain(row["entry_id"], row["day"], row["uid"], row["character__uid"], row["calling"]) for row in rows
    )


def _awards(campaign: Campaign) -> dict[str, Awards]:
    """PostgreSQL gives its sums as decimals."""
    rows = select(AWARDS, campaign.pk)
    return {row.pop("uid"): Awards(**{name: int(total) for name, total in row.items()}) for row in rows}


def _origins(campaign: Campaign) -> tuple[tuple[Origin, ...], tuple[Origin, ...]]:
    """The backgrounds and the classes, each in order of name."""
    rows: dict[str, Row] = {}
    covered: dict[str, list[str]] = defaultdict(list)
    for row in select(ORIGINS, campaign.pk, campaign.pk):
        rows[row["uid"]] = row
        covered[row["uid"]] += [row["skill__uid"]] if row["skill__uid"] else []

    found_backgrounds: list[Origin] = []
    found_classes: list[Origin] = []
    for id, row in rows.items():
        xp, also = tuple(json.loads(row["xp"])), tuple(json.loads(row["also"]))
        origin = Origin(
            id,
            sys.intern(row["name"]),
            tuple(sorted(map(sys.intern, covered[id]))),
            bool(row["thief"]),
            xp,
            also,
            bool(row["race"]),
        )
        (found_classes if row["is_class"] else found_backgrounds).append(origin)
    return _by_name(found_backgrounds), _by_name(found_classes)


def _by_name(origins: list[Origin]) -> tuple[Origin, ...]:
    return tuple(sorted(origins, key=lambda origin: name_key(origin.name)))


def _skills(rows: list[Row]) -> dict[str, Skill]:
    skills = []
    for row in rows:
        values = {name: row[name] if read is None else read(row[name]) for name, read in SKILL_FIELDS.items()}
        # Most campaigns have the same skills, so one copy of each text serves them all.
        values |= {name: sys.intern(value) for name, value in values.items() if type(value) is str}
        skills.append(Skill(**values, id=sys.intern(row["uid"]), pk=row["id"]))
    return {skill.id: skill for skill in sorted(skills, key=lambda skill: name_key(skill.name))}


def _tables(rows: list[Row], skills: dict[str, Skill]) -> tuple[TableRow, ...]:
    """They are in order of skill, and within a skill everyone's row comes first."""
    tables = [
        TableRow(
            skill=skills[row["skill__uid"]].name,
            who=row["who"],
            by=row["by"],
            gives=Gives(row["gives"]),
            steps=STEPS_JSON.read(json.loads(row["steps"])).steps,
        )
        for row in rows
        if row["skill__uid"] in skills
    ]
    return tuple(sorted(tables, key=lambda row: (name_key(row.skill), name_key(row.who), row.gives, row.by)))


def _sheet_chances(campaign: Campaign) -> dict[int, dict[str, str]]:
    """By the character's row, and then by the skill's id."""
    chances: dict[int, dict[str, str]] = {}
    for row in _all("skills_sheetchance", campaign, "skill"):
        chances.setdefault(row["character_id"], {})[row["skill__uid"]] = row["chance"]
    return chances


def _characters(
    campaign: Campaign, sheet_chances: dict[int, dict[str, str]], skills: dict[str, Skill]
) -> dict[str, Character]:
    return {
        row["uid"]: Character(
            id=row["uid"],
            name=row["name"],
            character_class=row["character_class"],
            level=row["level"],
            levels=json.loads(row["levels"]),
            extra_points=row["extra_points"],
            background=row["background"],
            scores=json.loads(row["scores"]),
            opening_gold=row["opening_gold"],
            hidden=bool(row["hidden"]),
            player=row["player_id"],
            player_name=row["player__name"] or "",
            player_id=row["player__uid"] or "",
            notes=row["notes"],
            race=row["race"],
            group=row["group"],
            chances={id: text for id, text in sheet_chances.get(row["id"], {}).items() if id in skills},
            pk=row["id"],
            gains_counted=json.loads(row["gains_counted"]),
            opening_xp=row["opening_xp"],
            xp_bonus=row["xp_bonus"],
            next_level_xp=row["next_level_xp"],
            next_level_from=row["next_level_from"],
        )
        for row in select(CHARACTERS, campaign.pk)
    }
