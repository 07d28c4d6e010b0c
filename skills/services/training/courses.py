"""Changes to a course under way. Each can be backdated, and the ranks follow."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from campaign import limits
from campaign.errors import Refusal
from campaign.journal.sentences import SentencePart, unless_hidden
from campaign.models import Member
from campaign.wording import counted
from skills.models import Course, Kind
from skills.rules import (
    EventKind,
    Interruption,
    Progress,
    Rank,
    Sheet,
    Skill,
    TeacherChoice,
    identify_teacher,
    must_afford,
    past_day,
    pauses,
    teacher_fault,
)
from skills.services.training import enrolling
from skills.services.writing.changes import Change, changing_campaign


@dataclass(frozen=True)
class CourseChange:
    """A write to one course, which takes effect on `day`."""

    change: Change
    progress: Progress
    row: Course
    pupil: Sheet
    skill: Skill
    day: int

    @property
    def open_pauses(self) -> list[Interruption]:
        periods = pauses(self.change.party.events_of(self.row.uid))
        return [period for period in periods if period.end is None and period.start <= self.day]

    def record(self, kind: EventKind, *says: SentencePart, day: int | None = None, **fields: Any) -> None:
        day = self.day if day is None else day
        opening = f"{self.pupil.name}’s training in {self.skill.name} "
        entry = self.change.write_about(
            self.pupil, Kind.TRAINING, opening, *says, *self.change.sentence_ending(day), skill=self.skill
        )
        self.change.record_event(entry, self.pupil, kind, day, course=self.row, **fields)

    def charge(self, payer: Sheet, fee: int) -> None:
        """A negative fee is a refund."""
        enrolling.charge(self.change, payer, self.pupil, self.skill, self.row, fee, self.day)


@contextmanager
def _changing_course(member: Member, course: str, day: int | None, *, running: bool = True) -> Iterator[CourseChange]:
    """The course must have begun by that day, and unless `running` is False it must not have ended."""
    member.require_referee("change a course")
    with changing_campaign(member, check_conflicts=True) as change:
        line = change.roster.course(course)
        day = past_day(day, change.today)
        progress = change.party.progress[course]
        date = change.campaign.almanac.date
        if day < line.start:
            raise Refusal(f"This course began later, on {date(line.start).text}.", "day")
        if running and line.end is not None and day >= line.end:
            raise Refusal(f"This course was {line.state} on {date(line.end).text}. Give a day before that.", "day")
        row = Course.objects.get(campaign=change.campaign, uid=course)
        yield CourseChange(change, progress, row, change.roster.sheet(line.character), line.skill, day)


def pause(*, member: Member, course: str, day: int | None = None, until: int | None = None, reason: str = "") -> None:
    """`until` records the resume too, for a pause that is already over."""
    with _changing_course(member, course, day) as course_change:
        if course_change.open_pauses:
            raise Refusal("This course is already paused on that day.", "day")
        if until is not None and not course_change.day < until <= course_change.change.today:
            raise Refusal("A pause ends after it begins, and by today. Leave this blank until it does.", "until")
        if until is not None and replace(course_change, day=until).open_pauses:
            raise Refusal("A later pause is still open by that day, and would end too. Resume it first.", "until")
        reason = limits.clean_line(reason, "reason", limits.NOTE)
        stretch = course_change.progress.stretch_on(course_change.day)
        teacher = stretch.teacher.character if stretch and stretch.teacher else ""
        # The reason may well be about the teacher, so it is kept from players for as long as the teacher is hidden.
        why = unless_hidden(teacher, f" ({reason})" if reason else "")
        course_change.record(EventKind.PAUSE, "is paused", why, reason=reason)
        if until is not None:
            course_change.record(EventKind.RESUME, "resumes", day=until)


def resume(*, member: Member, course: str, day: int | None = None) -> None:
    with _changing_course(member, course, day) as course_change:
        if not course_change.open_pauses:
            raise Refusal("No pause is open on that day. A course held up by an absence resumes on the return.", "day")
        course_change.record(EventKind.RESUME, "resumes")


def abandon(*, member: Member, course: str, day: int | None = None) -> None:
    """Ranks already gained stay, and the fee is not returned."""
    with _changing_course(member, course, day) as course_change:
        course_change.record(EventKind.ABANDON, "is abandoned")


def lengthen(*, member: Member, course: str, days: int, day: int | None = None) -> None:
    """Adds days to the rank being worked on that day."""
    with _changing_course(member, course, day) as course_change:
        limits.within(days, "days", 1, limits.COURSE_DAYS)
        course_change.record(EventKind.LENGTHEN, f"is lengthened by {counted(days, 'day')}", amount=days)


def change_teacher(*, member: Member, course: str, teacher: TeacherChoice, day: int | None = None) -> None:
    with _changing_course(member, course, day) as course_change:
        change = course_change.change
        skill = course_change.skill
        needs = _least_rank_of_teacher(course_change.progress, course_change.day)
        roster = change.roster.on(course_change.day)
        new_teacher = identify_teacher(roster, teacher, skill, needs)
        if new_teacher is None:
            raise Refusal("What is left of this course is self-study, which takes no teacher.", "teacher")
        fault = teacher_fault(roster, new_teacher, course_change.pupil.id, skill, needs)
        if fault:
            raise fault
        columns = change.teacher_columns(new_teacher)
        course_change.record(EventKind.TEACHER, "goes on with ", enrolling.named(new_teacher), **columns)
        enrolling.remember(change, new_teacher, skill, course_change.pupil)


def _least_rank_of_teacher(progress: Progress, day: int) -> Rank | None:
    """For the stages that are left on this day. It is None if they are all self-study."""
    stretch = progress.stretch_on(day)
    if stretch is None:
        return None
    stages_left = [stage for stage in progress.course.stages if stage.rank >= stretch.rank]
    return max((stage.needs for stage in stages_left if stage.needs is not None), default=None)


def change_payer(*, member: Member, course: str, payer: str, day: int | None = None, allow_debt: bool = False) -> None:
    """The new payer bears the whole price, and whoever had paid it is refunded."""
    with _changing_course(member, course, day, running=False) as course_change:
        change = course_change.change
        price = course_change.row.price
        new_payer = change.roster.sheet(payer, "payer")
        paid = change.party.fees_paid(course)
        if not price:
            raise Refusal("This course cost nothing.", "payer")
        if new_payer.id in paid:
            raise Refusal(f"{new_payer.name} has paid already.", "payer")
        payments = [event for event in change.party.events_of(course) if event.kind == EventKind.GOLD]
        if any(payment.day > course_change.day for payment in payments):
            raise Refusal("This fee last changed hands after that day. Give a later one.", "day")
        if not allow_debt:
            must_afford(new_payer, price, "payer", "Choose someone else, or allow the debt.")

        change.allow_debt = allow_debt
        course_change.charge(new_payer, price)
        for old_payer, amount in paid.items():
            course_change.charge(change.roster.sheet(old_payer), -amount)
