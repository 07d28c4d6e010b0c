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
    """A course's whole run, past and foreseen. `end` is None while a stop with no known end holds it."""

    course: Course
    stretches: tuple[Stretch, ...]
    gains: tuple[tuple[Rank, int], ...]
    days_needed: int
    end: int | None
    abandoned: bool

    def runs_on(self, day: int) -> bool:
        """Begun and not yet over, paused or not."""
        return self.course.day <= day and (self.end is None or day < self.end)

    def stretch_on(self, day: int) -> Stretch | None:
        return next((stretch for stretch in self.stretches if stretch.covers(day)), None)

    def days_done(self, day: int) -> int:
        working = (stretch for stretch in self.stretches if not stretch.stop and stretch.start < day)
        return sum(min(day, stretch.end or day) - stretch.start for stretch in working)


def follow_course(
    course: Course, events: Sequence[Event], absences: Callable[[str], Sequence[Interruption]]
) -> Progress:
    """`events` are the course's own, in order of writing. `absences` gives any character's."""
    own_stops = [*absences(course.character), *pauses(events)]
    waiting = sorted(events, key=lambda event: (event.day, event.order))
    stages, teacher, day = list(course.stages), course.teacher, course.day
    needed, left = sum(stage.days for stage in stages), stages[0].days
    stretches: list[Stretch] = []
    gains: list[tuple[Rank, int]] = []
    while True:
        while waiting and waiting[0].day <= day:
            event = waiting.pop(0)
            if event.kind == EventKind.ABANDON:
                return Progress(course, tuple(stretches), tuple(gains), needed, day, abandoned=True)
            if event.kind == EventKind.TEACHER:
                teacher = event.teacher
            elif event.kind == EventKind.LENGTHEN:
                needed, left = needed + event.amount, left + event.amount

        teaching = teacher if stages[0].needs is not None else None
        stops = [*own_stops, *(absences(teaching.character) if teaching and teaching.character else ())]
        stop = covering(stops, day)
        turns = [edge for period in stops for edge in (period.start, period.end) if edge is not None and edge > day]
        turns += [event.day for event in waiting[:1]] + ([] if stop else [day + left])
        turn = min(turns, default=None)
        stretches.append(Stretch(day, turn, stages[0].rank, teaching, stop))
        if turn is None:
            return Progress(course, tuple(stretches), tuple(gains), needed, None, abandoned=False)

        left -= 0 if stop else turn - day
        day = turn
        if left == 0:
            gains.append((stages.pop(0).rank, day))
            if not stages:
                return Progress(course, tuple(stretches), tuple(gains), needed, day, abandoned=False)
            left = stages[0].days
