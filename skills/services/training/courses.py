"""Changes to a course or a project. Each can be backdated, and the ranks follow."""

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
    CourseLine,
    EventKind,
    Interruption,
    Progress,
    Rank,
    Sheet,
    TeacherChoice,
    identify_teacher,
    must_afford,
    past_day,
    pauses,
    stranded_without,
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
    line: CourseLine
    day: int

    @classmethod
    def of(cls, change: Change, course: str, day: int) -> "CourseChange":
        line = change.roster.course(course)
        row = Course.objects.get(campaign=change.campaign, uid=course)
        return cls(change, change.party.progress[course], row, change.roster.sheet(line.character), line, day)

    @property
    def open_pauses(self) -> list[Interruption]:
        periods = pauses(self.change.party.events_of(self.row.uid))
        return [period for period in periods if period.end is None and period.start <= self.day]

    def record(self, kind: EventKind, *says: SentencePart, day: int | None = None, **fields: Any) -> None:
        day = self.day if day is None else day
        opening = f"{self.pupil.name}’s {enrolling.purpose_of(self.row, self.line.skill)} "
        entry = self.change.write_about(
            self.pupil, Kind.TRAINING, opening, *says, *self.change.sentence_ending(day), skill=self.line.skill
        )
        self.change.record_event(entry, self.pupil, kind, day, course=self.row, **fields)

    def charge(self, payer: Sheet, fee: int) -> None:
        """A negative fee is a refund."""
        enrolling.charge(self.change, payer, self.pupil, self.line.skill, self.row, fee, self.day)


@contextmanager
def _changing_course(
    member: Member, course: str, day: int | None, *, running: bool = True, allow_debt: bool = False
) -> Iterator[CourseChange]:
    """The course must have been begun or booked by that day, and unless `running` is False it must not have ended."""
    member.require_referee("change a course")
    with changing_campaign(member, check_conflicts=True, allow_debt=allow_debt) as change:
        line = change.roster.course(course)
        day = past_day(day, change.today)
        progress = change.party.progress[course]
        date = change.campaign.almanac.date
        if day < progress.course.day:
            made = "was booked" if progress.course.is_booking else "began"
            raise Refusal(f"This {line.noun} {made} later, on {date(progress.course.day).text}.", "day")
        if progress.cancelled:
            raise Refusal(f"This {line.noun} was cancelled before it began.")
        if running and line.end is not None and day >= line.end:
            raise Refusal(f"This {line.noun} was {line.state} on {date(line.end).text}. Give a day before that.", "day")
        yield CourseChange.of(change, course, day)


def pause(*, member: Member, course: str, day: int | None = None, until: int | None = None, reason: str = "") -> None:
    """`until` records the resume too, for a pause that is already over."""
    with _changing_course(member, course, day) as course_change:
        noun = course_change.line.noun
        if not course_change.progress.has_begun_by(course_change.day):
            raise Refusal(f"This {noun} has not begun by that day. Cancel it, and book a later one.", "day")
        if course_change.open_pauses:
            raise Refusal(f"This {noun} is already paused on that day.", "day")
        if until is not None and not course_change.day < until <= course_change.change.today:
            raise Refusal("A pause ends after it begins, and by today. Leave this blank until it does.", "until")
        if until is not None and replace(course_change, day=until).open_pauses:
            raise Refusal("A later pause is still open by that day, and would end too. Resume it first.", "until")
        reason = limits.clean_line(reason, "reason", limits.NOTE)
        stretch = course_change.progress.stretch_on(course_change.day)
        teacher = stretch.teacher.key if stretch and stretch.teacher else ""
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


def abandon(*, member: Member, course: str, day: int | None = None, cancel_stranded: bool = False) -> None:
    """Ranks already gained stay. The fee is returned only for a booking that has not begun.

    With `cancel_stranded`, the bookings that start from the rank it would have given are cancelled today.
    """
    with _changing_course(member, course, day) as course_change:
        change = course_change.change
        if course_change.progress.has_begun_by(course_change.day):
            course_change.record(EventKind.ABANDON, "is abandoned")
        else:
            _cancel(course_change)
        if cancel_stranded:
            for booking in stranded_without(change.party, course, course_change.day):
                _cancel(CourseChange.of(change, booking.id, change.today))


def _cancel(course_change: CourseChange) -> None:
    change = course_change.change
    _fee_must_have_settled(course_change)
    course_change.record(EventKind.CANCEL, "is cancelled")
    for payer, amount in change.party.fees_paid(course_change.line.id).items():
        course_change.charge(change.roster.sheet(payer), -amount)


def _fee_must_have_settled(course_change: CourseChange) -> None:
    events = course_change.change.party.events_of(course_change.line.id)
    if any(event.kind == EventKind.GOLD and event.day > course_change.day for event in events):
        raise Refusal("This fee last changed hands after that day. Give a later one.", "day")


def lengthen(*, member: Member, course: str, days: int, day: int | None = None) -> None:
    """Adds days to the rank being worked on that day."""
    with _changing_course(member, course, day) as course_change:
        limits.within(days, "days", 1, limits.COURSE_DAYS)
        line = course_change.line
        if line.days_needed + days > limits.COURSE_DAYS:
            limit = f"A {line.noun} can take {limits.COURSE_DAYS:,} days"
            raise Refusal(f"{limit}, and this one would take {line.days_needed + days:,}.", "days")
        course_change.record(EventKind.LENGTHEN, f"is lengthened by {counted(days, 'day')}", amount=days)


def change_teacher(*, member: Member, course: str, teacher: TeacherChoice, day: int | None = None) -> None:
    with _changing_course(member, course, day) as course_change:
        change = course_change.change
        skill = course_change.line.skill
        if skill is None:
            raise Refusal("A project takes no teacher.", "teacher")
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
        enrolling.remember(change, new_teacher, skill)


def _least_rank_of_teacher(progress: Progress, day: int) -> Rank | None:
    """For the stages that are left on this day. It is None if they are all self-study."""
    stretch = progress.stretch_on(day)
    stages_left = [stage for stage in progress.course.stages if stretch is None or stage.rank >= stretch.rank]
    return max((stage.needs for stage in stages_left if stage.needs is not None), default=None)


def change_payer(*, member: Member, course: str, payer: str, day: int | None = None, allow_debt: bool = False) -> None:
    """The new payer bears the whole price, and whoever had paid it is refunded."""
    with _changing_course(member, course, day, running=False, allow_debt=allow_debt) as course_change:
        change = course_change.change
        price = course_change.row.price
        new_payer = change.roster.sheet(payer, "payer")
        paid = change.party.fees_paid(course)
        if not price:
            raise Refusal(f"This {course_change.line.noun} cost nothing.", "payer")
        if new_payer.id in paid:
            raise Refusal(f"{new_payer.name} has paid already.", "payer")
        _fee_must_have_settled(course_change)
        if not allow_debt:
            must_afford(new_payer, price, "payer", "Choose someone else, or allow the debt.")

        course_change.charge(new_payer, price)
        for old_payer, amount in paid.items():
            course_change.charge(change.roster.sheet(old_payer), -amount)
