"""Follows a course from its first day to its last, stepping only where something changes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from skills.rules.downtime.facts import Course, Event, EventKind, Teacher
from skills.rules.downtime.interruptions import Interruption, covering, pauses
from skills.rules.systems.ranks import Rank


@dataclass(frozen=True)
class Stretch:
    """Days of a course that are all alike: working toward `rank`, or stopped by `stop`."""

    start: int
    end: int | None
    rank: Rank
    teacher: Teacher | None
    stop: Interruption | None

    def covers(self, day: int) -> bool:
        return self.start <= day and (self.end is None or day < self.end)


@dataclass(frozen=True)
class Progress:
    """A course's whole run, past and foreseen. `end` is None while a stop with no known end holds it.

    `start` is None for a booking that has no first day in sight, or that was cancelled.
    """

    course: Course
    start: int | None
    stretches: tuple[Stretch, ...]
    gains: tuple[tuple[Rank, int], ...]
    days_needed: int
    end: int | None
    abandoned: bool

    def runs_on(self, day: int) -> bool:
        """Begun and not yet over, paused or not."""
        return self.has_begun_by(day) and not self.is_over_by(day)

    def has_begun_by(self, day: int) -> bool:
        return self.start is not None and self.start <= day

    def is_over_by(self, day: int) -> bool:
        return self.end is not None and self.end <= day

    def waits_on(self, day: int) -> bool:
        """Booked, and neither begun nor cancelled."""
        return self.course.day <= day and not self.has_begun_by(day) and not self.is_over_by(day)

    @property
    def cancelled(self) -> bool:
        return self.abandoned and self.start is None

    def stretch_on(self, day: int) -> Stretch | None:
        return next((stretch for stretch in self.stretches if stretch.covers(day)), None)

    def is_worked_on(self, day: int) -> bool:
        stretch = self.stretch_on(day)
        return stretch is not None and stretch.stop is None

    def is_paused_on(self, day: int) -> bool:
        """By hand, and not because anyone is away."""
        stretch = self.stretch_on(day)
        return stretch is not None and stretch.stop is not None and stretch.stop.kind == EventKind.PAUSE

    def days_done(self, day: int) -> int:
        working = (stretch for stretch in self.stretches if not stretch.stop and stretch.start < day)
        return sum(min(day, stretch.end or day) - stretch.start for stretch in working)


def follow_course(
    course: Course, start: int, events: Sequence[Event], absences: Callable[[str], Sequence[Interruption]]
) -> Progress:
    """`events` are the course's own, in order of writing. `absences` gives any character's or teacher's."""
    pupil_stops = [*absences(course.character), *pauses(events)]
    events_to_come = sorted(events, key=lambda event: (event.day, event.order))
    stages_left = list(course.stages)
    teacher = course.teacher
    day = start
    days_needed = course.days
    days_left_in_stage = stages_left[0].days
    stretches: list[Stretch] = []
    gains: list[tuple[Rank, int]] = []

    def ending_on(end: int | None, *, abandoned: bool = False) -> Progress:
        return Progress(course, start, tuple(stretches), tuple(gains), days_needed, end, abandoned)

    # Each turn of this loop lays down one stretch.
    while True:
        while events_to_come and events_to_come[0].day <= day:
            event = events_to_come.pop(0)
            if event.kind == EventKind.ABANDON:
                return ending_on(day, abandoned=True)
            if event.kind == EventKind.TEACHER:
                teacher = event.teacher
            elif event.kind == EventKind.LENGTHEN:
                days_needed += event.amount
                days_left_in_stage += event.amount

        stage = stages_left[0]
        stage_teacher = None if stage.needs is None else teacher
        stops = pupil_stops
        if stage_teacher:
            stops = [*pupil_stops, *absences(stage_teacher.key)]
        stop = covering(stops, day)

        days_of_change = _starts_and_ends_after(stops, day)
        if events_to_come:
            days_of_change.append(events_to_come[0].day)
        if not stop:
            days_of_change.append(day + days_left_in_stage)
        next_change = min(days_of_change, default=None)
        stretches.append(Stretch(day, next_change, stage.rank, stage_teacher, stop))
        if next_change is None:
            return ending_on(None)

        if not stop:
            days_left_in_stage -= next_change - day
        day = next_change
        if days_left_in_stage == 0:
            if not course.project:
                gains.append((stage.rank, day))
            stages_left.pop(0)
            if not stages_left:
                return ending_on(day)
            days_left_in_stage = stages_left[0].days


def never_begun(course: Course, events: Sequence[Event]) -> Progress:
    """A booking that was cancelled, or that waits with no first day in sight."""
    days_needed = course.days + sum(event.amount for event in events if event.kind == EventKind.LENGTHEN)
    cancelled_on = first_day_of(EventKind.CANCEL, events)
    return Progress(course, None, (), (), days_needed, cancelled_on, abandoned=cancelled_on is not None)


def first_day_of(kind: EventKind, events: Sequence[Event]) -> int | None:
    return min((event.day for event in events if event.kind == kind), default=None)


def teacher_on(course: Course, events: Sequence[Event], day: int) -> Teacher | None:
    changes = [event for event in events if event.kind == EventKind.TEACHER and event.day <= day]
    return max(changes, key=lambda event: (event.day, event.order)).teacher if changes else course.teacher


def _starts_and_ends_after(stops: Sequence[Interruption], day: int) -> list[int]:
    return [edge for stop in stops for edge in (stop.start, stop.end) if edge is not None and edge > day]
