"""Builds a party under a preset with no database. A character's or a skill's id is its name."""

from dataclasses import asdict

from skills.rules import (
    BOOKS,
    PRESETS,
    Attempt,
    Character,
    CheckRequest,
    Course,
    Entrant,
    Grant,
    Origin,
    Party,
    Roster,
    Skill,
    Source,
    Stage,
    Teacher,
    prepare_checks,
    with_book,
)

MIDDLE_ROAD = PRESETS["middle-road"].rules
SIMPLE_SKILLS = PRESETS["simple-2d6"].rules
UNSKILLED, SKILLED, EXPERT, MASTER = range(4)
HESK = Teacher("Hesk", MASTER)


def character(name="Wren", character_class="Fighter", **fields):
    return Character(name, name, character_class, **fields)


def party(*characters, rules=MIDDLE_ROAD, **facts):
    skills = (Skill(**asdict(each), id=each.name) for each in rules.skills)
    return Party(
        rules=rules.system,
        characters={each.id: each for each in characters},
        skills={skill.id: skill for skill in skills},
        backgrounds=tuple(Origin(each.name, each.name, each.skills) for each in rules.backgrounds),
        classes=tuple(Origin(each.name, each.name, each.skills, each.thief) for each in rules.classes),
        tables=rules.tables,
        **{kind: tuple(listed) for kind, listed in facts.items()},
    )


def sheet(who, day=0, **rules_and_facts):
    return Roster(party(who, **rules_and_facts), day).sheet(who.id)


def ranks(sheet):
    return {line.skill.name: line.rank_name for line in sheet.skills.values()}


def grant(skill, rank, source=Source.REFEREE, day=0, order=1, **fields):
    """A rank for Wren."""
    return Grant(order=order, day=day, character="Wren", skill=skill, rank=rank, source=source, **fields)


def course(skill="Tracking", rank=SKILLED, teacher=HESK):
    """Wren trains from unskilled on day 0. The Middle Road takes one month to skilled, and three more to expert."""
    stages = (Stage(SKILLED, 30, EXPERT), Stage(EXPERT, 90, MASTER))[:rank]
    return Course(order=1, day=0, id="course", character="Wren", skill=skill, stages=stages, teacher=teacher)


def rules_of(preset, book="", thieves=True):
    rules = PRESETS[preset].rules
    return with_book(rules, BOOKS[book], thieves=thieves) if book else rules


def table(*characters, rules=MIDDLE_ROAD, **facts):
    """The roster on day 0."""
    return Roster(party(*characters, rules=rules, **facts), 0)


def prepared(roster, skill, chance="", against=None, who="Wren", hazard=False, **terms):
    """One character's check, ready to roll."""
    attempt = Attempt(Entrant(who, skill, **terms), chance, hazard)
    ((check,),) = prepare_checks(roster, CheckRequest((attempt,), (against,) if against else ()))
    return check
