"""Loads a campaign’s rows into the pure `Party`, in a fixed number of queries."""

from dataclasses import fields
from typing import Any

from django.db.models import Value

from campaign.models import Campaign
from campaign.models.compiled import values_of
from campaign.wording import name_key
from skills import models
from skills.models.stored import STAGES_JSON, STEPS_JSON, system_from_text
from skills.rules import (
    Character,
    Course,
    Event,
    EventKind,
    Gives,
    Grant,
    KnownTeacher,
    Origin,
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

TEACHER_COLUMNS = ("teacher_name", "teacher_rank", "teacher__uid")
KNOWN_TEACHER_COLUMNS = ("uid", "name", "skill__uid", "rank", "listed", "hidden", "kept")
SKILL_FIELDS = tuple(field.name for field in fields(SkillRule))


def rules_of(campaign: Campaign) -> System:
    return system_from_text(campaign.system)


def load_party(campaign: Campaign) -> Party:
    """Each row is read before the rows that it refers to, so a write that lands in between leaves nothing dangling."""
    events = _events(campaign)
    courses = _courses(campaign)
    grants = _grants(campaign)
    backgrounds, classes = _origins(campaign)
    table_rows = _table_rows(campaign)
    sheet_chances = _sheet_chances(campaign)
    teachers = values_of(_all, campaign.pk, models.KnownTeacher, *KNOWN_TEACHER_COLUMNS)
    skill_rows = values_of(_all, campaign.pk, models.Skill, "uid", "pk", "kept", *SKILL_FIELDS)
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
            KnownTeacher(row["uid"], row["name"], row["skill__uid"], row["rank"], row["listed"]) for row in teachers
        ),
        hidden_teachers=frozenset(stranger_key(row["name"]) for row in teachers if row["hidden"]),
    )
    return without_the_unused(party, not_kept={row["uid"] for row in (*skill_rows, *teachers) if not row["kept"]})


def _all(campaign: int, model: Any, *columns: str) -> Any:
    return model.objects.filter(campaign=campaign).order_by("pk").values(*columns)


def _standing_facts(campaign: int, model: Any, *columns: str) -> Any:
    """The facts that are not void, in order of writing, as dictionaries of the common columns and those named."""
    rows = model.objects.filter(campaign=campaign, entry__voided_by=None).order_by("entry_id", "pk")
    return rows.values("entry_id", "day", "character__uid", "skill__uid", *columns)


def _teacher(row: dict[str, Any]) -> Teacher | None:
    if not row["teacher_name"]:
        return None
    return Teacher(row["teacher_name"], row["teacher_rank"], row["teacher__uid"] or "")


def _events(campaign: Campaign) -> tuple[Event, ...]:
    columns = ("uid", "kind", "course__uid", "booked_for", "until", "amount", "reason", *TEACHER_COLUMNS)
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
        )
        for row in values_of(_standing_facts, campaign.pk, models.Event, *columns)
    )


def _courses(campaign: Campaign) -> tuple[Course, ...]:
    columns = ("uid", "stages", "price", "lesson", "project", "not_before", "when_free", *TEACHER_COLUMNS)
    return tuple(
        Course(
            order=row["entry_id"],
            day=row["day"],
            id=row["uid"],
            character=row["character__uid"],
            skill=row["skill__uid"] or "",
            stages=STAGES_JSON.read(row["stages"]).stages,
            price=row["price"],
            teacher=_teacher(row),
            lesson=row["lesson"],
            project=row["project"],
            not_before=row["not_before"],
            when_free=row["when_free"],
        )
        for row in values_of(_standing_facts, campaign.pk, models.Course, *columns)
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
        for row in values_of(_standing_facts, campaign.pk, models.SkillLevel, "rank", "source", "overrules")
    )


def _origin_skills(campaign: int) -> Any:
    """One query reads the backgrounds and the classes, with a row for each skill."""
    columns = ("is_class", "uid", "name", "thief", "skills__uid")
    backgrounds = models.Background.objects.annotate(is_class=Value(False), thief=Value(False))
    classes = models.CharacterClass.objects.annotate(is_class=Value(True))
    background_rows: Any = backgrounds.filter(campaign=campaign).values(*columns)
    return background_rows.union(classes.filter(campaign=campaign).values(*columns), all=True)


def _origins(campaign: Campaign) -> tuple[tuple[Origin, ...], tuple[Origin, ...]]:
    """The backgrounds and the classes, each in order of name."""
    skills_by_origin: dict[tuple[bool, str, str, bool], list[str]] = {}
    for is_class, id, name, thief, skill in (row.values() for row in values_of(_origin_skills, campaign.pk)):
        covered = skills_by_origin.setdefault((bool(is_class), id, name, bool(thief)), [])
        if skill:
            covered.append(skill)

    found_backgrounds: list[Origin] = []
    found_classes: list[Origin] = []
    for (is_class, id, name, thief), covered in skills_by_origin.items():
        found = found_classes if is_class else found_backgrounds
        found.append(Origin(id, name, tuple(sorted(covered)), thief))
    return _by_name(found_backgrounds), _by_name(found_classes)


def _by_name(origins: list[Origin]) -> tuple[Origin, ...]:
    return tuple(sorted(origins, key=lambda origin: name_key(origin.name)))


def _skills(rows: list[Any]) -> dict[str, Skill]:
    skills = []
    for row in rows:
        rule = {name: row[name] for name in SKILL_FIELDS}
        rule["visibility"] = Visibility(rule["visibility"])
        skills.append(Skill(**rule, id=row["uid"], pk=row["pk"]))
    return {skill.id: skill for skill in sorted(skills, key=lambda skill: name_key(skill.name))}


def _table_rows(campaign: Campaign) -> list[Any]:
    return values_of(_all, campaign.pk, models.TableRow, "skill__uid", "who", "by", "gives", "steps")


def _tables(rows: list[Any], skills: dict[str, Skill]) -> tuple[TableRow, ...]:
    """They are in order of skill, and within a skill everyone's row comes first."""
    tables = [
        TableRow(
            skill=skills[row["skill__uid"]].name,
            who=row["who"],
            by=row["by"],
            gives=Gives(row["gives"]),
            steps=STEPS_JSON.read(row["steps"]).steps,
        )
        for row in rows
        if row["skill__uid"] in skills
    ]
    return tuple(sorted(tables, key=lambda row: (name_key(row.skill), name_key(row.who), row.gives, row.by)))


def _sheet_chances(campaign: Campaign) -> dict[int, dict[str, str]]:
    """By the character's row, and then by the skill's id."""
    chances: dict[int, dict[str, str]] = {}
    for row in values_of(_all, campaign.pk, models.SheetChance, "character", "skill__uid", "chance"):
        chances.setdefault(row["character"], {})[row["skill__uid"]] = row["chance"]
    return chances


def _characters(
    campaign: Campaign, sheet_chances: dict[int, dict[str, str]], skills: dict[str, Skill]
) -> dict[str, Character]:
    own_columns = ("pk", "uid", "name", "character_class", "level", "background", "scores", "opening_gold", "hidden")
    columns = (*own_columns, "race", "group", "notes", "player", "player__name", "player__uid")
    return {
        row["uid"]: Character(
            id=row["uid"],
            name=row["name"],
            character_class=row["character_class"],
            level=row["level"],
            background=row["background"],
            scores=row["scores"],
            opening_gold=row["opening_gold"],
            hidden=row["hidden"],
            player=row["player"],
            player_name=row["player__name"] or "",
            player_id=row["player__uid"] or "",
            notes=row["notes"],
            race=row["race"],
            group=row["group"],
            chances={id: text for id, text in sheet_chances.get(row["pk"], {}).items() if id in skills},
            pk=row["pk"],
        )
        for row in values_of(_all, campaign.pk, models.Character, *columns)
    }
