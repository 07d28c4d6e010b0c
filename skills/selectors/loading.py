"""Loads a campaign’s rows into the pure `Party`, in a fixed number of queries."""

from typing import Any

from django.db.models import Value
from pydantic import TypeAdapter

from campaign.models import Campaign
from campaign.wording import name_key
from skills import models
from skills.rules import (
    Character,
    Course,
    Event,
    EventKind,
    Grant,
    Origin,
    Party,
    Rank,
    RuleSet,
    Skill,
    Source,
    Stage,
    Teacher,
    rule_set,
)

STAGES = TypeAdapter(tuple[Stage, ...])
TEACHER = ("teacher_name", "teacher_rank", "teacher__uid")
FACT = ("entry_id", "day", "character__uid")


def rules_of(campaign: Campaign) -> RuleSet:
    return rule_set(campaign.rules, campaign.settings)


def load_party(campaign: Campaign) -> Party:
    """Reads what refers to a thing before the thing itself, so a write landing in between leaves nothing dangling."""
    events, courses, grants = _events(campaign), _courses(campaign), _grants(campaign)
    backgrounds, classes = _origins(campaign)
    skills, characters = _skills(campaign), _characters(campaign)
    known = {"", *(course.id for course in courses)}
    events = tuple(event for event in events if event.course in known)
    return Party(rules_of(campaign), characters, skills, backgrounds, classes, grants, courses, events)


def _facts(model: Any, campaign: Campaign, *columns: str) -> Any:
    rows = model.objects.filter(campaign=campaign, entry__voided_by=None)
    return rows.order_by("entry_id", "pk").values_list(*FACT, *columns)


def _teacher(name: str, rank: int, character: str | None) -> Teacher | None:
    return Teacher(name, Rank(rank), character or "") if name else None


def _events(campaign: Campaign) -> tuple[Event, ...]:
    columns = ("uid", "kind", "course__uid", "until", "amount", "reason", "skill__uid", *TEACHER)
    return tuple(
        Event(order, day, EventKind(kind), who, course or "", until, amount, why, _teacher(*by), skill or "", id)
        for order, day, who, id, kind, course, until, amount, why, skill, *by in _facts(
            models.Event, campaign, *columns
        )
    )


def _courses(campaign: Campaign) -> tuple[Course, ...]:
    rows = _facts(models.Course, campaign, "uid", "skill__uid", "stages", "price", "lesson", *TEACHER)
    return tuple(
        Course(order, day, id, who, skill, STAGES.validate_python(stages), price, _teacher(*by), lesson)
        for order, day, who, id, skill, stages, price, lesson, *by in rows
    )


def _grants(campaign: Campaign) -> tuple[Grant, ...]:
    rows = _facts(models.SkillLevel, campaign, "skill__uid", "rank", "source", "overrules")
    return tuple(
        Grant(order, day, who, skill, Rank(rank), Source(source), Rank(overrules))
        for order, day, who, skill, rank, source, overrules in rows
    )


def _origins(campaign: Campaign) -> tuple[tuple[Origin, ...], tuple[Origin, ...]]:
    columns = ("is_class", "uid", "name", "thief", "skills__uid")
    backgrounds = models.Background.objects.annotate(is_class=Value(False), thief=Value(False))
    classes = models.CharacterClass.objects.annotate(is_class=Value(True))
    both: Any = backgrounds.filter(campaign=campaign).values_list(*columns)
    skills: dict[tuple[Any, ...], list[str]] = {}
    for *origin, skill in both.union(classes.filter(campaign=campaign).values_list(*columns), all=True):
        skills.setdefault(tuple(origin), []).extend([skill] if skill else [])
    found: tuple[list[Origin], list[Origin]] = ([], [])
    for (is_class, id, name, thief), covered in sorted(skills.items(), key=lambda item: name_key(item[0][2])):
        found[is_class].append(Origin(id, name, tuple(sorted(covered)), bool(thief)))
    return tuple(found[0]), tuple(found[1])


def _skills(campaign: Campaign) -> dict[str, Skill]:
    columns = ("uid", "name", "ability", "covers", "thievery", "specialised", "listed", "pk")
    skills = (Skill(*row) for row in models.Skill.objects.filter(campaign=campaign).values_list(*columns))
    return {skill.id: skill for skill in sorted(skills, key=lambda skill: name_key(skill.name))}


def _characters(campaign: Campaign) -> dict[str, Character]:
    columns = ("uid", "name", "character_class", "level", "background", "scores", "opening_gold", "hidden", "player")
    rows = models.Character.objects.filter(campaign=campaign).order_by("pk")
    return {
        row[0]: Character(*row, player or "", seat or "", notes, pk)  # type: ignore[call-arg]
        for *row, player, seat, notes, pk in rows.values_list(*columns, "player__name", "player__uid", "notes", "pk")
    }
