"""What the next rank of each skill would buy a character, what it would cost, and who could teach it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from campaign import limits
from campaign.models import Member
from skills.rules import (
    Aptitudes,
    CourseLine,
    Dice,
    Enrolment,
    Event,
    Improvement,
    PickOffer,
    Quote,
    Rank,
    Roster,
    Sheet,
    Skill,
    TeacherChoice,
    improvement,
    offer_pick,
    pick_fault,
    quote_course,
    rank_by_levels_ahead,
    ranks_worth_training_again,
    stranger_key,
    usual_roll,
)
from skills.selectors.parties import roster_of

MOST_TEACHERS = 8


@dataclass(frozen=True)
class PossibleTeacher:
    """Someone who could teach. A member of the party has a `character`, and anyone else has their row's `id`.

    One who is away may have a day on which they are `back`.
    """

    name: str
    skill: str
    rank: Rank
    status: str = ""
    character: str = ""
    id: str = ""
    back: int | None = None


class Reach(StrEnum):
    """The sections of the page on learning, in order, each with its heading."""

    ON_OFFER = "Ready to learn"
    NO_TEACHER = "No teacher is known yet"
    NO_POINTS = "Not yet within reach"
    COMPLETE = "Nothing more to learn"


@dataclass(frozen=True)
class CourseOffer:
    """A course to one rank. Each of the `teachers` comes with their own quote, the soonest to finish first.

    The `quote` is for a lesson owed, if its teacher can give this course, and otherwise for the first teacher.
    """

    improvement: Improvement
    quote: Quote
    teachers: list[tuple[PossibleTeacher, Quote]]
    lesson: Event | None
    is_held_by_class: bool

    @property
    def teacher_needed(self) -> str:
        """Such as `expert or better`, if the course needs a teacher."""
        stages = self.quote.course.stages if self.quote.course else ()
        needs = max((stage.needs or 0 for stage in stages), default=0)
        rules = self.quote.party.rules
        if not needs:
            return ""
        return rules.rank_name(needs) if needs >= rules.top_rank else f"{rules.rank_name(needs)} or better"

    @property
    def has_outside_teacher(self) -> bool:
        return self.lesson is not None or any(not teacher.character for teacher, _ in self.teachers)

    @property
    def lacks_teacher(self) -> bool:
        return self.quote.teacher_fault is not None

    @property
    def gold_short(self) -> int:
        gold = self.quote.payer.gold
        price = self.quote.course.price if self.quote.course else 0
        return max(price - gold, 0) if price and gold is not None else 0


@dataclass(frozen=True)
class Plan:
    """One skill: the rank held, the `usual` roll's odds today, any course `ahead`, and each way to do better."""

    skill: Skill
    rank: Rank
    rank_name: str
    dice: Dice
    mark: str
    usual: str
    ahead: CourseLine | None
    pick: PickOffer | None
    courses: list[CourseOffer]
    # A thief skill, under rules that sell ranks for points. Points do not buy it.
    is_left_to_class: bool

    @property
    def reach(self) -> Reach:
        if (self.pick and not self.pick.fault) or any(not offer.lacks_teacher for offer in self.courses):
            return Reach.ON_OFFER
        if self.courses:
            return Reach.NO_TEACHER
        return Reach.NO_POINTS if self.pick or self.is_left_to_class else Reach.COMPLETE


def known_teachers(member: Member) -> list[PossibleTeacher]:
    party = roster_of(member).party
    teachers = []
    for each in sorted(party.teachers, key=lambda each: -each.rank):
        teacher = PossibleTeacher(each.name, each.skill, each.rank, id=each.id)
        absence = party.absence(stranger_key(each.name), member.campaign.day)
        teachers.append(replace(teacher, status="away", back=absence.end) if absence else teacher)
    return teachers


def all_teachers(member: Member) -> list[PossibleTeacher]:
    """The teachers known by name, then each character in play, once for each skill that they have."""
    teachers = known_teachers(member)
    for sheet in roster_of(member).playing:
        back = sheet.absence.end if sheet.absence else None
        for id, line in sheet.skills.items():
            teachers.append(PossibleTeacher(sheet.name, id, line.standing.rank, sheet.status, sheet.id, back=back))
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
    """Skills that the character is owed come first, then those with a teacher or a pick to be had, then those held."""
    roster = roster_of(member)
    rules = roster.rules
    if not rules.top_rank:
        return []
    teachers = _teachers_by_skill(member)
    owed = {lesson.skill for lesson in roster.lessons_owed(sheet.id)}

    def place(skill: Skill) -> tuple[bool, bool, bool]:
        can_rise = _rank_reached(roster, sheet, skill) < rules.top_rank
        is_pickable = not skill.thievery and not pick_fault(rules, sheet, skill, sheet.points_left or 0)
        is_taught = can_rise and any(_shortlist(roster, teachers[skill.id], Enrolment(sheet.id, skill.name)))
        return not (can_rise and skill.id in owed), not (is_taught or is_pickable), not sheet.rank(skill.id)

    return sorted(roster.skills.values(), key=place)


def plans_for(member: Member, sheet: Sheet, skills: Iterable[Skill]) -> list[Plan]:
    teachers = _teachers_by_skill(member)
    return [_plan_for_skill(roster_of(member), sheet, skill, teachers[skill.id]) for skill in skills]


def by_reach(plans: list[Plan]) -> list[tuple[Reach, list[Plan]]]:
    """Only the sections that hold something."""
    sections: dict[Reach, list[Plan]] = {reach: [] for reach in Reach}
    for plan in plans:
        sections[plan.reach].append(plan)
    return [(reach, held) for reach, held in sections.items() if held]


def aptitudes_ahead(sheet: Sheet, skill: Skill) -> Aptitudes:
    """As they will be when the character's courses in this skill are over."""
    ranks = [line.rank for line in sheet.training_ahead if line.skill == skill]
    return sheet.aptitudes.trained_to(skill, max(ranks)) if ranks else sheet.aptitudes


def _teachers_by_skill(member: Member) -> defaultdict[str, list[PossibleTeacher]]:
    by_skill = defaultdict(list)
    for teacher in all_teachers(member):
        by_skill[teacher.skill].append(teacher)
    return by_skill


def _rank_reached(roster: Roster, sheet: Sheet, skill: Skill) -> Rank:
    """The rank that the character will have when their courses, and any training for a level, are over."""
    furthest = sheet.course_furthest_in(skill)
    by_level = rank_by_levels_ahead(roster, sheet, skill, Enrolment(sheet.id))
    return max(furthest.rank if furthest else sheet.rank(skill.id), by_level)


def _plan_for_skill(roster: Roster, sheet: Sheet, skill: Skill, teachers: list[PossibleTeacher]) -> Plan:
    rules = roster.rules
    held = sheet.rank(skill.id)
    courses = [_offer_course(roster, sheet, skill, rank, teachers) for rank in _ranks_to_train(roster, sheet, skill)]
    if rules.points:
        # Where points buy ranks, a course with no set terms is shown only if the referee has provided a teacher for it.
        courses = [offer for offer in courses if offer.quote.course or offer.has_outside_teacher]
    ahead = [line for line in sheet.training_ahead if line.skill == skill]
    return Plan(
        skill=skill,
        rank=held,
        rank_name=rules.rank_name(held),
        dice=rules.rung(held).dice,
        mark=rules.rank_mark(held),
        usual=usual_roll(sheet.aptitudes, skill).text,
        ahead=max(ahead, key=lambda line: line.rank, default=None),
        pick=offer_pick(rules, sheet, skill),
        courses=courses,
        is_left_to_class=bool(rules.points) and skill.thievery and held < rules.top_rank,
    )


def _ranks_to_train(roster: Roster, sheet: Sheet, skill: Skill) -> list[Rank]:
    """The highest rank that is worth training though a class has given it, and then the next rank."""
    reached = _rank_reached(roster, sheet, skill)
    following = [reached + 1] if reached < roster.rules.top_rank else []
    return ranks_worth_training_again(aptitudes_ahead(sheet, skill), skill)[-1:] + following


def _offer_course(
    roster: Roster, sheet: Sheet, skill: Skill, rank: Rank, teachers: list[PossibleTeacher]
) -> CourseOffer:
    enrolment = Enrolment(sheet.id, skill.name, roster.rules.rank_name(rank))
    lesson = next((owed for owed in roster.lessons_owed(sheet.id) if owed.skill == skill.id), None)
    promised = quote_course(roster, replace(enrolment, lesson=lesson.id)) if lesson else None
    gain = improvement(aptitudes_ahead(sheet, skill), skill, rank)
    is_held = rank <= sheet.rank(skill.id)
    if promised and not promised.teacher_fault:
        return CourseOffer(gain, promised, [], lesson, is_held)
    able = able_teachers(roster, teachers, enrolment)
    return CourseOffer(gain, able[0][1] if able else quote_course(roster, enrolment), able, None, is_held)
