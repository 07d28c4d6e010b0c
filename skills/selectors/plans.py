"""What the next rank of each skill would buy a character, what it would cost, and who could teach it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from campaign import limits
from campaign.models import Member
from skills.rules import (
    Enrolment,
    Event,
    Quote,
    Rank,
    RankOdds,
    Roster,
    Sheet,
    Skill,
    TeacherChoice,
    odds_table,
    quote_course,
    stranger_key,
)
from skills.selectors.parties import roster_of

MOST_TEACHERS = 8


@dataclass(frozen=True)
class PossibleTeacher:
    """Someone who could teach. A member of the party has a `character`, and anyone else has their row's `id`."""

    name: str
    skill: str
    rank: Rank
    status: str = ""
    character: str = ""
    id: str = ""


@dataclass(frozen=True)
class Plan:
    """The top rank has no `following` rank, and no `quote` for it.

    Each of the `teachers` comes with the day that their course would end, soonest first. The quote is for the lesson
    owed if there is one, and otherwise for the first teacher.
    """

    skill: Skill
    held: RankOdds
    columns: tuple[str, ...]
    # Each rank's odds under those columns, with the own chance that it would give, if any.
    ladder: list[tuple[RankOdds, str]]
    following: RankOdds | None = None
    quote: Quote | None = None
    teachers: tuple[tuple[PossibleTeacher, int | None], ...] = ()
    lesson: Event | None = None

    @property
    def raises_own_chance(self) -> bool:
        return any(chance for _, chance in self.ladder)


def known_teachers(member: Member) -> list[PossibleTeacher]:
    party = roster_of(member).party
    teachers = []
    for each in sorted(party.teachers, key=lambda each: -each.rank):
        status = "away" if party.absence(stranger_key(each.name), member.campaign.day) else ""
        teachers.append(PossibleTeacher(each.name, each.skill, each.rank, status, id=each.id))
    return teachers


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
    able = _shortlist(roster, teachers, enrolment)
    return sorted(able, key=lambda pair: limits.LAST_DAY if pair[1].end is None else pair[1].end)


def _shortlist(
    roster: Roster, teachers: list[PossibleTeacher], enrolment: Enrolment
) -> Iterator[tuple[PossibleTeacher, Quote]]:
    """Each teacher's course has to be scheduled, so of many only the highest in rank are asked, the free ones first."""
    skill = roster.skill_named(enrolment.skill)
    others = [each for each in teachers if each.skill == skill.id and each.character != enrolment.character]
    if len(others) > MOST_TEACHERS:
        others = sorted(others, key=lambda each: (-each.rank, each.status not in ("", "free")))[:MOST_TEACHERS]
    for teacher in others:
        teacher_choice = TeacherChoice(teacher.character, teacher.name, roster.rules.rank_name(teacher.rank))
        quoted = quote_course(roster, replace(enrolment, teacher=teacher_choice))
        if quoted.teacher and not quoted.teacher_fault:
            yield teacher, quoted


def skills_to_plan(member: Member, sheet: Sheet) -> list[Skill]:
    """Skills that the character is owed come first, then those with a teacher, then those held."""
    roster = roster_of(member)
    if not roster.rules.top_rank:
        return []
    teachers = _teachers_by_skill(member)
    owed = {lesson.skill for lesson in roster.lessons_owed(sheet.id)}

    def place(skill: Skill) -> tuple[bool, bool, bool]:
        can_rise = _rank_reached(sheet, skill) < roster.rules.top_rank
        is_taught = can_rise and any(_shortlist(roster, teachers[skill.id], Enrolment(sheet.id, skill.name)))
        return not (can_rise and skill.id in owed), not is_taught, not sheet.rank(skill.id)

    return sorted(roster.skills.values(), key=place)


def plans_for(member: Member, sheet: Sheet, skills: Iterable[Skill]) -> list[Plan]:
    teachers = _teachers_by_skill(member)
    return [_plan_for_skill(roster_of(member), sheet, skill, teachers[skill.id]) for skill in skills]


def _teachers_by_skill(member: Member) -> defaultdict[str, list[PossibleTeacher]]:
    by_skill = defaultdict(list)
    for teacher in all_teachers(member):
        by_skill[teacher.skill].append(teacher)
    return by_skill


def _rank_reached(sheet: Sheet, skill: Skill) -> Rank:
    """The rank that the character will have when their courses are over."""
    furthest = sheet.course_furthest_in(skill)
    return furthest.rank if furthest else sheet.rank(skill.id)


def _plan_for_skill(roster: Roster, sheet: Sheet, skill: Skill, teachers: list[PossibleTeacher]) -> Plan:
    rules = roster.rules
    held = sheet.rank(skill.id)
    half_level = roster.aptitudes(sheet.id).half_level(skill)
    table = odds_table(rules, skill.ability, sheet.character.scores.get(skill.ability), skill.target, half_level)
    own_chances = _own_chances(roster, sheet, skill)
    ladder = table.rows
    plan = Plan(skill, ladder[held], table.columns, [(row, own_chances.get(row.rank, "")) for row in ladder])
    reached = _rank_reached(sheet, skill)
    if reached + 1 >= len(ladder):
        return plan
    following = ladder[reached + 1]

    able = able_teachers(roster, teachers, Enrolment(sheet.id, skill.name))
    lesson = next((owed for owed in roster.lessons_owed(sheet.id) if owed.skill == skill.id), None)
    if able and not lesson:
        best = able[0][1]
    else:
        best = quote_course(roster, Enrolment(sheet.id, skill.name, lesson=lesson.id if lesson else ""))
    ends = tuple((teacher, quoted.end) for teacher, quoted in able)
    return replace(plan, following=following, quote=best, teachers=ends, lesson=lesson)


def _own_chances(roster: Roster, sheet: Sheet, skill: Skill) -> dict[Rank, str]:
    """The own chance that each rank from the one held would give, if a higher rank changes it."""
    if skill.id not in sheet.chances:
        return {}
    now = roster.aptitudes(sheet.id)
    chances = {sheet.rank(skill.id): sheet.chances[skill.id].text}
    for rank in range(sheet.rank(skill.id) + 1, roster.rules.top_rank + 1):
        line = replace(now, holdings=now.holdings.trained_to(skill.id, rank)).chance_line(skill)
        chances[rank] = line.text if line else "the rank’s roll"
    return chances if len(set(chances.values())) > 1 else {}
