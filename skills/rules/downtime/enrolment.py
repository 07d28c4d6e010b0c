"""Judges a proposed course or project: its rank, teacher, price and days, and whatever stands in its way.

The planner, a form's preview and the enrolment itself all go by `quote_course`.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from campaign import limits
from campaign.errors import Clash, Refusal
from skills.rules.characters.advancement import LevelGain, class_to_raise, with_gains
from skills.rules.characters.party import END_OF_DAY, Party
from skills.rules.characters.records import Skill
from skills.rules.characters.roster import Roster
from skills.rules.characters.sheets import CourseLine, Sheet
from skills.rules.downtime import displacing, fitting, teachers
from skills.rules.downtime.conflicts import new_conflict
from skills.rules.downtime.facts import Course, Event, EventKind, Stage, Teacher
from skills.rules.downtime.guards import any_day, shortfall_of
from skills.rules.downtime.progress import Progress
from skills.rules.downtime.teachers import TeacherChoice
from skills.rules.downtime.terms import Enrolment
from skills.rules.systems.offers import DaysNeeded, offer_course
from skills.rules.systems.ranks import UNRANKED, Rank

# The id that a course bears until it is saved.
PROPOSED = "proposed"


@dataclass(frozen=True)
class Quote:
    """The terms of a course. They are given even when an `obstacle` keeps it from starting.

    There is no `course` while the rules leave its days to the referee, who has yet to name them.
    A project has no `skill`.
    """

    party: Party
    today: int
    pupil: Sheet
    payer: Sheet
    skill: Skill | None
    rank: Rank
    teacher: Teacher | None
    teacher_fault: Refusal | None
    course: Course | None
    asked: Enrolment

    @property
    def rank_name(self) -> str:
        return self.party.rules.rank_name(self.rank)

    @cached_property
    def progress(self) -> Progress | None:
        """The course as it would run. If pupil or teacher is busy, it is as if booked for when they are free."""
        return fitting.forecast(self.party, self._as_it_would_run) if self._as_it_would_run else None

    @property
    def _as_it_would_run(self) -> Course | None:
        return replace(self.course, day=self.today, when_free=True) if self.course and self.clash else self.course

    @cached_property
    def moves(self) -> list[displacing.Move]:
        """The bookings that would slide to make room for it."""
        return displacing.bookings_moved(self.party, self._as_it_would_run) if self._as_it_would_run else []

    @cached_property
    def clear_day(self) -> int | None:
        """If it would move any booking, the first day that moves none."""
        if not (self.course and self.moves):
            return None
        return displacing.first_day_that_moves_none(self.party, self.course, self.today)

    @cached_property
    def clash(self) -> Refusal | None:
        """Why pupil or teacher has no time for it. Booking it for when they are free gets round this."""
        return fitting.clash(self.party, self.course, self.today) if self.course else None

    @property
    def end(self) -> int | None:
        return self.progress.end if self.progress else None

    @property
    def must_wait(self) -> bool:
        """Whether `progress` has yet to begin."""
        return self.progress is not None and not self.progress.has_begun_by(self.today)

    @property
    def later_start(self) -> int | None:
        """The day that `progress` begins, if that is after the course's own day."""
        if self.course and self.progress and not self.progress.has_begun_by(self.course.day):
            return self.progress.start
        return None

    @property
    def first_day_of_work(self) -> int | None:
        """A course can begin while its teacher is away, and is then paused until they are back."""
        stretches = self.progress.stretches if self.progress else ()
        return next((stretch.start for stretch in stretches if not stretch.stop), None)

    @property
    def gains(self) -> list[tuple[str, int]]:
        """The name and the day of each rank that would arrive."""
        return [(self.party.rules.rank_name(rank), day) for rank, day in self.progress.gains] if self.progress else []

    @cached_property
    def obstacle(self) -> Refusal | None:
        """Why the course cannot start as asked, or None if it can."""
        if not self.pupil.in_play:
            to = "train" if self.skill else "take up a project"
            return Refusal(f"{self.pupil.name} is {self.pupil.status}, and cannot {to}.", "character")
        if self.course is None:
            return DaysNeeded(self.party.rules)
        return self.clash or self.teacher_fault or self._shortfall(self.course) or self._conflict(self.course)

    def _shortfall(self, course: Course) -> Refusal | None:
        if self.asked.allow_debt:
            return None
        advice = "Lower or waive the price, have someone else pay, or allow the debt."
        if self.asked.price_dice:
            advice = f"That is the most that {self.asked.price_dice} can give. {advice}"
        return shortfall_of(self.payer, course.price, "price", advice if self.party.has_secrets else "")

    def _conflict(self, course: Course) -> Refusal | None:
        fee = Event(END_OF_DAY, course.day, EventKind.GOLD, self.payer.id, course.id, amount=-course.price)
        party = self.party.around({*self.party.people_in(course), self.payer.id})
        enrolled = replace(party, courses=(*party.courses, course), events=(*party.events, fee))
        conflict = new_conflict(party, enrolled, allow_debt=self.asked.allow_debt)
        return Refusal(f"That cannot be done: {conflict}") if conflict else None


def quote_course(today: Roster, enrolment: Enrolment) -> Quote:
    """Uses only what this roster shows. An enrolment with no terms to give, such as to a rank held, is refused."""
    roster = today.on(_day_of_fact(enrolment, today.day))
    pupil = roster.sheet(enrolment.character)
    if enrolment.project is not None:
        return _quote_project(roster, today.day, pupil, enrolment)
    skill = roster.skill_named(limits.clean_name(enrolment.skill, "skill"))
    held, wanted = _held_and_wanted_ranks(roster, pupil, skill, enrolment)
    lesson = _lesson_used(roster, enrolment, skill)
    if enrolment.days is not None:
        limits.within(enrolment.days, "days", 1, limits.COURSE_DAYS)
    try:
        offer = offer_course(roster.rules, held, wanted, enrolment.days)
    except DaysNeeded:
        offer = None

    needs = offer.needs if offer else UNRANKED
    teacher_choice = enrolment.teacher or _teacher_of_lesson(roster, lesson)
    teacher = teachers.identify_teacher(roster, teacher_choice, skill, needs)
    course = None
    if offer:
        price = _price(enrolment, usual=0 if lesson else offer.price)
        course = _proposed(roster.day, enrolment, offer.stages, price)
        course = replace(course, skill=skill.id, teacher=teacher, lesson=enrolment.lesson)
    party = roster.party
    if not skill.id:
        # A skill that is on no list yet is added for the quote, so that a conflict can name it.
        concerned = (pupil.id, enrolment.payer, teacher.character if teacher else "")
        party = replace(party.around(concerned), skills={**roster.skills, skill.id: skill})
    return Quote(
        party=party,
        today=today.day,
        pupil=pupil,
        payer=roster.sheet(enrolment.payer or pupil.id, "payer"),
        skill=skill,
        rank=wanted,
        teacher=teacher,
        teacher_fault=teachers.teacher_fault(roster, teacher, pupil.id, skill, needs),
        course=course,
        asked=enrolment,
    )


def _quote_project(roster: Roster, today: int, pupil: Sheet, enrolment: Enrolment) -> Quote:
    name = limits.clean_name(enrolment.project or "")
    if enrolment.days is None:
        raise Refusal("Say how many days the project takes.", "days")
    work = Stage(UNRANKED, limits.within(enrolment.days, "days", 1, limits.COURSE_DAYS))
    course = replace(_proposed(roster.day, enrolment, (work,), _price(enrolment, usual=0)), project=name)
    if enrolment.gives_level:
        must_count_on(pupil, enrolment.levels_counted_on)
        calling = class_to_raise(pupil.character, enrolment.calling, roster.party.calling_names)
        course = replace(course, gives_level=True, calling=calling)
    if course.not_before is None and fitting.fits_in_a_pause(roster.party, replace(course, when_free=False), today):
        # A booking would wait for the paused course to end, though its pupil is free now.
        course = replace(course, when_free=False)
    return Quote(
        party=roster.party,
        today=today,
        pupil=pupil,
        payer=roster.sheet(enrolment.payer or pupil.id, "payer"),
        skill=None,
        rank=UNRANKED,
        teacher=None,
        teacher_fault=None,
        course=course,
        asked=enrolment,
    )


def _day_of_fact(enrolment: Enrolment, today: int) -> int:
    """A booking is made today. Anything else begins on its day, which may be an earlier one."""
    day = any_day(enrolment.day, today)
    return today if enrolment.when_free else min(day, today)


def _proposed(day: int, enrolment: Enrolment, stages: tuple[Stage, ...], price: int) -> Course:
    is_ahead = enrolment.day is not None and enrolment.day > day
    return Course(
        order=END_OF_DAY,
        day=day,
        id=PROPOSED,
        character=enrolment.character,
        skill="",
        stages=stages,
        price=price,
        not_before=enrolment.day if is_ahead else None,
        when_free=enrolment.when_free,
    )


def _held_and_wanted_ranks(roster: Roster, pupil: Sheet, skill: Skill, enrolment: Enrolment) -> tuple[Rank, Rank]:
    """The rank that the course starts from, which may be one that the pupil is training to, and the rank wanted."""
    rules = roster.rules
    if not rules.top_rank:
        raise Refusal(f"{rules.title} has no ranks to train. Time spent learning can be a project.", "skill")
    held = pupil.rank(skill.id)
    standing = f"{rules.rank_name(held)} in {skill.name}"
    asked = enrolment.rank
    furthest = pupil.course_furthest_in(skill)
    by_level = rank_by_levels_ahead(roster, pupil, skill, enrolment)
    if by_level > max(held, furthest.rank if furthest else UNRANKED):
        held = by_level
        standing = f"training for the level that makes them {rules.rank_name(held)} in {skill.name}"
    elif furthest:
        held = furthest.rank
        standing = f"{'booked to train' if furthest.state == 'booked' else 'training'} to {furthest.aim}"
    wanted = rules.read_rank(asked) if asked else min(held + 1, rules.top_rank)
    is_in_hand = any(line.skill == skill and line.rank >= wanted for line in pupil.training_ahead)
    if UNRANKED < wanted <= held and not is_in_hand and pupil.aptitudes.would_gain_by_training(skill, wanted):
        # They hold it only by their class, and pay for that one rank.
        return wanted - 1, wanted
    if wanted <= held:
        raise Refusal(f"{pupil.name} is already {standing}.", "rank" if asked else "skill")
    return held, wanted


def rank_by_levels_ahead(roster: Roster, pupil: Sheet, skill: Skill, enrolment: Enrolment) -> Rank:
    """What the pupil's class will give, once they have each level that comes before the course can begin."""

    def comes_first(line: CourseLine) -> bool:
        is_passed = line.end is not None and line.end <= (enrolment.day or 0)
        return line.state == "running" or enrolment.when_free or is_passed

    party = roster.party
    ahead = [party.progress[line.id].course for line in pupil.levels_ahead if comes_first(line)]
    if not ahead:
        return UNRANKED
    to_come = [LevelGain(0, 0, project.id, pupil.id, project.calling) for project in ahead]
    then = with_gains(party.characters[pupil.id], [*party.level_gains(pupil.id, roster.day), *to_come])
    rank = party.innate_rank(then, skill.id)
    # A rank that they have by class already, and do not hold, has been set aside by the referee.
    return rank if rank > party.innate_rank(pupil.character, skill.id) else UNRANKED


def must_count_on(sheet: Sheet, levels: int | None) -> None:
    if levels not in (None, sheet.levels_counted_on):
        is_or_will_be = "is training for a level" if sheet.levels_ahead else f"is level {sheet.character.level_text}"
        raise Clash(f"Things have changed since, and {sheet.name} {is_or_will_be}. Nothing more is given.")


def _lesson_used(roster: Roster, enrolment: Enrolment, skill: Skill) -> Event | None:
    if not enrolment.lesson:
        return None
    owed = {lesson.id: lesson for lesson in roster.lessons_owed(enrolment.character)}
    lesson = owed.get(enrolment.lesson)
    if lesson is None or lesson.day > roster.day:
        raise Refusal("No such free course is on offer on that day.", "lesson")
    if lesson.skill and lesson.skill != skill.id:
        raise Refusal(f"That free course is in {roster.skills[lesson.skill].name}.", "lesson")
    return lesson


def _teacher_of_lesson(roster: Roster, lesson: Event | None) -> TeacherChoice | None:
    if lesson is None or lesson.teacher is None:
        return None
    return TeacherChoice(lesson.teacher.character, lesson.teacher.name, roster.rules.rank_name(lesson.teacher.rank))


def _price(enrolment: Enrolment, usual: int) -> int:
    return usual if enrolment.price is None else limits.within(enrolment.price, "price", 0, limits.GOLD)
