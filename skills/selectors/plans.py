"""What the next rank of each skill would buy a character, what it would cost, and who could teach it."""

from dataclasses import dataclass, replace
from functools import lru_cache

from campaign import limits
from campaign.models import Member
from skills import models
from skills.rules import (
    Dice,
    Enrolment,
    Event,
    Quote,
    Rank,
    Roster,
    RuleSet,
    Sheet,
    Side,
    Skill,
    TeacherChoice,
    Term,
    percent,
    quote_course,
)
from skills.selectors.parties import roster_of


@dataclass(frozen=True)
class PossibleTeacher:
    """Someone who could teach. A member of the party has a `character` and a `status`."""

    name: str
    skill: str
    rank: Rank
    status: str = ""
    character: str = ""


@dataclass(frozen=True)
class Rung:
    rank: Rank
    name: str
    dice: Dice
    odds: tuple[str, ...]


@dataclass(frozen=True)
class Plan:
    """A master has no `following` rank, and no `quote` for it.

    Each of the `teachers` comes with the day that their course would end, soonest first. The quote is for the lesson
    owed if there is one, and otherwise for the first teacher.
    """

    skill: Skill
    held: Rung
    following: Rung | None
    ladder: tuple[Rung, ...]
    quote: Quote | None = None
    teachers: tuple[tuple[PossibleTeacher, int | None], ...] = ()
    lesson: Event | None = None


def known_teachers(member: Member) -> list[PossibleTeacher]:
    rows = models.KnownTeacher.objects.filter(campaign=member.campaign_id).order_by("-rank", "pk")
    if not member.is_referee:
        rows = rows.filter(listed=True)
    known_skills = roster_of(member).skills
    found = rows.values_list("name", "skill__uid", "rank")
    return [PossibleTeacher(name, skill, Rank(rank)) for name, skill, rank in found if skill in known_skills]


def all_teachers(member: Member) -> list[PossibleTeacher]:
    """The teachers known by name, then each character in play, once for each skill that they have."""
    teachers = known_teachers(member)
    for sheet in roster_of(member).playing:
        for id, line in sheet.skills.items():
            teachers.append(PossibleTeacher(sheet.name, id, line.standing.rank, sheet.status, sheet.id))
    return teachers


def able_teachers(
    roster: Roster, teachers: list[PossibleTeacher], enrolment: Enrolment
) -> list[tuple[PossibleTeacher, Quote]]:
    """Those who could teach this course, each with its quote, the soonest to finish first."""
    skill = roster.skill_named(enrolment.skill)
    able = []
    for teacher in (each for each in teachers if each.skill == skill.id):
        teacher_choice = TeacherChoice(teacher.character, teacher.name, roster.rules.rank_names[teacher.rank])
        quoted = quote_course(roster, replace(enrolment, teacher=teacher_choice))
        if quoted.teacher and not quoted.teacher_fault:
            able.append((teacher, quoted))
    return sorted(able, key=lambda pair: limits.LAST_DAY if pair[1].end is None else pair[1].end)


def plans_for(member: Member, sheet: Sheet) -> list[Plan]:
    """Skills that the character is owed come first, then those with a teacher, then those held."""
    roster = roster_of(member)
    teachers = all_teachers(member)
    plans = (_plan_for_skill(roster, sheet, skill, teachers) for skill in roster.skills.values())
    return sorted(plans, key=lambda plan: (not plan.lesson, not plan.teachers, not plan.held.rank))


def _plan_for_skill(roster: Roster, sheet: Sheet, skill: Skill, teachers: list[PossibleTeacher]) -> Plan:
    rules = roster.rules
    held = sheet.rank(skill.id)
    modifier = rules.modifier(sheet.character.scores.get(skill.ability))
    ladder = _ladder(rules, modifier, sheet.character.level if sheet.thief and skill.thievery else None)
    reached = max(held, sheet.course.rank) if sheet.course and sheet.course.skill == skill else held
    if reached + 1 >= len(ladder):
        return Plan(skill, ladder[held], None, ladder)
    following = ladder[reached + 1]

    able = able_teachers(roster, teachers, Enrolment(sheet.id, skill.name))
    lesson = next((owed for owed in roster.lessons_owed(sheet.id) if owed.skill == skill.id), None)
    if able and not lesson:
        best = able[0][1]
    else:
        best = quote_course(roster, Enrolment(sheet.id, skill.name, lesson=lesson.id if lesson else ""))
    ends = tuple((teacher, quoted.end) for teacher, quoted in able)
    return Plan(skill, ladder[held], following, ladder, best, ends, lesson)


@lru_cache(maxsize=256)
def _ladder(rules: RuleSet, modifier: int, thief_level: int | None) -> tuple[Rung, ...]:
    def odds(rank: Rank, chance: str) -> str:
        side = Side("", rules.dice(rank), rank, terms=(Term(modifier, ""), *rules.rank_terms(rank, thief_level)))
        found = rules.check(side, rules.read_chance(chance, {})).odds()
        return percent(found.success) if found else ""

    return tuple(
        Rung(rank, rules.rank_names[rank], rules.dice(rank), tuple(odds(rank, each) for each in rules.typical_chances))
        for rank in rules.ranks
    )
