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


@contextmanager
def _amending(member: Member, course: str, day: int | None, *, running: bool = True) -> Iterator[CourseChange]:
    member.require_referee("change a course")
    with changing_campaign(member, check_conflicts=True) as change:
        line, day = change.roster.course(course), past_day(day, change.today)
        progress, date = change.party.progress[course], change.campaign.almanac.date
        if day < line.start:
            raise Refusal(f"This course began later, on {date(line.start).text}.", "day")
        if running and line.end is not None and day >= line.end:
            raise Refusal(f"This course was {line.state} on {date(line.end).text}. Give a day before that.", "day")
        row = Course.objects.get(campaign=change.campaign, uid=course)
        yield CourseChange(change, progress, row, change.roster.sheet(line.character), line.skill, day)


def pause(*, member: Member, course: str, day: int | None = None, until: int | None = None, reason: str = "") -> None:
    """`until` records the resume too, for a pause that is already over."""
    with _amending(member, course, day) as found:
        if found.open_pauses:
            raise Refusal("This course is already paused on that day.", "day")
        if until is not None and not found.day < until <= found.change.today:
            raise Refusal("A pause ends after it begins, and by today. Leave this blank until it does.", "until")
        if until is not None and replace(found, day=until).open_pauses:
            raise Refusal("A later pause is still open by that day, and would end too. Resume it first.", "until")
        reason, stretch = limits.clean_line(reason, "reason", limits.NOTE), found.progress.stretch_on(found.day)
        teacher = stretch.teacher.character if stretch and stretch.teacher else ""
        found.record(
            EventKind.PAUSE, "is paused", unless_hidden(teacher, f" ({reason})" if reason else ""), reason=reason
        )
        if until is not None:
            found.record(EventKind.RESUME, "resumes", day=until)


def resume(*, member: Member, course: str, day: int | None = None) -> None:
    with _amending(member, course, day) as found:
        if not found.open_pauses:
            raise Refusal("No pause is open on that day. A course held up by an absence resumes on the return.", "day")
        found.record(EventKind.RESUME, "resumes")


def abandon(*, member: Member, course: str, day: int | None = None) -> None:
    """Ranks already gained stay, and the fee is not returned."""
    with _amending(member, course, day) as found:
        found.record(EventKind.ABANDON, "is abandoned")


def lengthen(*, member: Member, course: str, days: int, day: int | None = None) -> None:
    """Adds days to the rank being worked on that day."""
    with _amending(member, course, day) as found:
        limits.within(days, "days", 1, limits.COURSE_DAYS)
        found.record(EventKind.LENGTHEN, f"is lengthened by {counted(days, 'day')}", amount=days)


def change_teacher(*, member: Member, course: str, teacher: TeacherChoice, day: int | None = None) -> None:
    with _amending(member, course, day) as found:
        stretch, change = found.progress.stretch_on(found.day), found.change
        left = (stage for stage in found.progress.course.stages if stretch and stage.rank >= stretch.rank)
        needs = max((stage.needs for stage in left if stage.needs is not None), default=None)
        roster = change.roster.on(found.day)
        new = identify_teacher(roster, teacher, found.skill, needs)
        if new is None:
            raise Refusal("What is left of this course is self-study, which takes no teacher.", "teacher")
        if fault := teacher_fault(roster, new, found.pupil.id, found.skill, needs):
            raise fault
        found.record(EventKind.TEACHER, "goes on with ", enrolling.named(new), **change.teacher_columns(new))
        enrolling.remember(change, new, found.skill, found.pupil)


def change_payer(*, member: Member, course: str, payer: str, day: int | None = None, allow_debt: bool = False) -> None:
    """The new payer bears the whole price, and whoever had paid it is refunded."""
    with _amending(member, course, day, running=False) as found:
        change, price = found.change, found.row.price
        new, paid = change.roster.sheet(payer, "payer"), change.party.fees_paid(course)
        if not price or new.id in paid:
            raise Refusal(f"{new.name} has paid already." if price else "This course cost nothing.", "payer")
        if any(event.kind == EventKind.GOLD and event.day > found.day for event in change.party.events_of(course)):
            raise Refusal("This fee last changed hands after that day. Give a later one.", "day")
        if not allow_debt:
            must_afford(new, price, "payer", "Choose someone else, or allow the debt.")
        change.allow_debt = allow_debt
        for id, fee in {new.id: price, **{id: -amount for id, amount in paid.items()}}.items():
            enrolling.charge(change, change.roster.sheet(id), found.pupil, found.skill, found.row, fee, found.day)
