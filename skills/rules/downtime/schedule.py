"""Finds the day that each booking begins, and so how every course and project runs.

On each free day one booking begins: the first made, of those whose day has come, whose teacher is free and whose
prerequisite is met. Only what holds on that day is looked at, so nothing dated later can move what has begun.
A booking that must wait is put aside until the day that its hindrance ends, so the days between cost nothing.
"""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Protocol

from campaign import limits
from skills.rules.downtime.facts import Course, Event, EventKind
from skills.rules.downtime.interruptions import Interruption, covering
from skills.rules.downtime.progress import Progress, first_day_of, follow_course, never_begun, teacher_on

# No campaign reaches this day, so whatever waits for it never begins.
NEVER = limits.LAST_DAY + 1


class Circumstances(Protocol):
    """What the schedule needs to know of a party."""

    def events_of(self, character_or_course: str) -> Sequence[Event]: ...

    def absences(self, character: str) -> Sequence[Interruption]: ...

    def grant_days(self, character: str) -> Iterable[int]: ...

    def awaits_prerequisite(self, booking: Course, day: int, begun: Collection[Progress]) -> bool: ...


def schedule(
    party: Circumstances, courses: Sequence[Course], begun: Iterable[Progress] = (), first_day: int = 0
) -> dict[str, Progress]:
    """The run of each course, by its id. To schedule only from a `first_day`, give what had `begun` before it."""
    scheduler = _Scheduler(party)
    for progress in begun:
        scheduler.add(progress)
    for course in courses:
        if not course.is_booking:
            scheduler.begin(course, course.day)
        elif first_day_of(EventKind.CANCEL, party.events_of(course.id)) is None:
            scheduler.try_on(max(course.earliest_day, first_day), course)
    runs = scheduler.run()
    return {course.id: runs.get(course.id) or never_begun(course, party.events_of(course.id)) for course in courses}


def _drop_finished(runs: list[Progress], day: int) -> list[Progress]:
    runs[:] = [progress for progress in runs if not progress.is_over_by(day)]
    return runs


class _Scheduler:
    def __init__(self, party: Circumstances) -> None:
        self.party = party
        self.runs: dict[str, Progress] = {}
        self.by_pupil: dict[str, list[Progress]] = defaultdict(list)
        # Each character's studies and lessons. Days are tried in order, so these drop what is over as they go.
        self.studying: dict[str, list[Progress]] = defaultdict(list)
        self.teaching: dict[str, list[Progress]] = defaultdict(list)
        # The days on which to try each booking, earliest first, and within a day in order of making.
        self.tries: list[tuple[int, int, str]] = []
        self.bookings: dict[str, Course] = {}
        # By character, the bookings whose prerequisite may yet come from another booking.
        self.unready: dict[str, dict[str, Course]] = defaultdict(dict)

    def run(self) -> dict[str, Progress]:
        while self.tries:
            day, _, id = heapq.heappop(self.tries)
            if id not in self.runs:
                self._try(self.bookings[id], day)
        return self.runs

    def try_on(self, day: int, booking: Course) -> None:
        self.bookings[booking.id] = booking
        if day < NEVER:
            heapq.heappush(self.tries, (day, booking.order, booking.id))

    def begin(self, course: Course, day: int) -> None:
        self.add(follow_course(course, day, self.party.events_of(course.id), self.party.absences))
        for booking in self.unready.pop(course.character, {}).values():
            self.try_on(day, booking)

    def add(self, progress: Progress) -> None:
        self.runs[progress.course.id] = progress
        self.by_pupil[progress.course.character].append(progress)
        self.studying[progress.course.character].append(progress)
        for teacher in {stretch.teacher.character for stretch in progress.stretches if stretch.teacher} - {""}:
            self.teaching[teacher].append(progress)

    def _try(self, booking: Course, day: int) -> None:
        events = self.party.events_of(booking.id)
        # One that was abandoned under way can since have slid past that day. It ends there, with no days done.
        is_abandoned = any(event.kind == EventKind.ABANDON and event.day <= day for event in events)
        held_until = None if is_abandoned else self._held_until(booking, day)
        if held_until is None:
            self.begin(booking, day)
        else:
            own_changes = [event.day for event in events if event.day > day]
            self.try_on(min([held_until, *own_changes]), booking)

    def _held_until(self, booking: Course, day: int) -> int | None:
        """The next day worth trying, or None if the booking can begin on this one."""
        return (
            self._pupil_busy_until(booking.character, day)
            or self._teacher_busy_until(booking, day)
            or self._unready_until(booking, day)
        )

    def _pupil_busy_until(self, pupil: str, day: int) -> int | None:
        for progress in _drop_finished(self.studying[pupil], day):
            if progress.runs_on(day):
                return progress.end or NEVER
        for progress in _drop_finished(self.teaching[pupil], day):
            lesson = progress.stretch_on(day)
            if lesson is None or lesson.teacher is None or lesson.teacher.character != pupil:
                continue
            # A teacher waits for a pupil who is only away, or the booking would interrupt the course on their return.
            if lesson.stop is None or lesson.stop.kind == EventKind.AWAY:
                return lesson.end or NEVER
        return self._gone_until(pupil, day)

    def _teacher_busy_until(self, booking: Course, day: int) -> int | None:
        """A teacher can take several pupils at once, and can teach while their own course is paused."""
        teacher = teacher_on(booking, self.party.events_of(booking.id), day)
        if teacher is None or booking.stages[0].needs is None:
            return None
        for progress in _drop_finished(self.studying[teacher.key], day):
            study = progress.stretch_on(day)
            if study and (study.stop is None or study.stop.kind == EventKind.AWAY):
                return study.end or NEVER
        return self._gone_until(teacher.key, day)

    def _gone_until(self, character: str, day: int) -> int | None:
        absence = covering(self.party.absences(character), day)
        if absence is None:
            return None
        return absence.end or NEVER

    def _unready_until(self, booking: Course, day: int) -> int | None:
        studies = self.by_pupil[booking.character]
        if not self.party.awaits_prerequisite(booking, day, studies):
            return None
        self.unready[booking.character][booking.id] = booking
        gain_days = [gained_on for progress in studies for _, gained_on in progress.gains]
        level_days = [progress.end for progress in studies if progress.course.gives_level and progress.end]
        days_of_change = [*gain_days, *level_days, *self.party.grant_days(booking.character)]
        return min((each for each in days_of_change if each > day), default=NEVER)
