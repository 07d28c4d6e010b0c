"""What one course does to the bookings around it: those that it would move, and those that could not do without it."""

from dataclasses import dataclass, replace

from skills.rules.characters.party import END_OF_DAY, Party
from skills.rules.downtime import fitting
from skills.rules.downtime.facts import Course, Event, EventKind
from skills.rules.downtime.progress import Progress
from skills.rules.downtime.schedule import NEVER


@dataclass(frozen=True)
class Move:
    """A booking as it runs now, and the day that it would begin instead, which is None if no day is in sight."""

    was: Progress
    start: int | None


def bookings_moved(party: Party, course: Course) -> list[Move]:
    """The bookings that would begin on another day if this course were added, soonest first."""
    return _moves(party, course, fitting.reschedule(party, course))


def _moves(party: Party, course: Course, runs: dict[str, Progress]) -> list[Move]:
    moves = [Move(party.progress[id], run.start) for id, run in runs.items() if id != course.id]
    moved = [move for move in moves if move.was.start is not None and move.start != move.was.start]
    return sorted(moved, key=lambda move: move.was.start or 0)


def first_day_that_moves_none(party: Party, course: Course, today: int) -> int | None:
    """The first day that the course could be booked for without moving any booking, if such a day is in sight."""
    day = max(course.earliest_day, today)
    while True:
        booked = replace(course, day=today, not_before=day, when_free=True)
        runs = fitting.reschedule(party, booked)
        proposed = runs[course.id]
        moved = [move.was for move in _moves(party, booked, runs)]
        if proposed.start is None or not moved:
            return proposed.start
        # Every day before the end of a booking that is in the way would be in its way too.
        in_the_way = [each for each in moved if proposed.runs_on(each.start or 0)] or moved[:1]
        day = max(proposed.start + 1, *(NEVER if each.end is None else each.end for each in in_the_way))


def stranded_without(party: Party, course: str, day: int) -> list[Course]:
    """The bookings that could never begin if this course were given up on that day, as they start from its rank."""
    progress = party.progress[course]
    pupil = progress.course.character
    kind = EventKind.ABANDON if progress.has_begun_by(day) else EventKind.CANCEL
    without = replace(party, events=(*party.events, Event(END_OF_DAY, day, kind, pupil, course)))
    others = [each.course for each in party.studies(pupil) if each.course.id != course]
    return [each for each in others if is_stranded(without, each.id) and not is_stranded(party, each.id)]


def is_stranded(party: Party, booking: str) -> bool:
    """Whether it waits for a rank that its pupil lacks, and that nothing under way or able to begin would give."""
    progress = party.progress[booking]
    course = progress.course
    if progress.start is not None or progress.cancelled:
        return False
    if party.rank(course.character, course.skill, NEVER) >= course.prerequisite:
        return False
    unfinished = [each.course for each in party.studies(course.character) if each.end is None]
    could_give_it = [
        each
        for each in unfinished
        if each.skill == course.skill and each.prerequisite < course.prerequisite <= each.rank
    ]
    return all(is_stranded(party, each.id) for each in could_give_it)
