"""When a character is away, dead or retired."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from skills.rules.downtime.facts import Event, EventKind

# The events that `absences` goes by.
WHEREABOUTS = frozenset(
    {EventKind.AWAY, EventKind.NEW_RETURN, EventKind.BACK, EventKind.DEAD, EventKind.RETIRED, EventKind.RAISED}
)


@dataclass(frozen=True)
class Interruption:
    """The days from `start` up to but not including `end`, which is None until it is known."""

    start: int
    end: int | None
    kind: EventKind
    character: str
    reason: str = ""

    def covers(self, day: int) -> bool:
        return self.start <= day and (self.end is None or day < self.end)


def absences(events: Iterable[Event]) -> list[Interruption]:
    """One character's periods out of play, with death and retirement before journeys."""
    events = list(events)
    return _deaths_and_retirements(events) + _journeys(events)


def _deaths_and_retirements(events: list[Event]) -> list[Interruption]:
    periods: list[Interruption] = []
    for event in sorted(events, key=lambda event: (event.day, event.order)):
        if event.kind in (EventKind.DEAD, EventKind.RETIRED, EventKind.RAISED):
            if periods and periods[-1].end is None:
                periods[-1] = replace(periods[-1], end=event.day)
            if event.kind != EventKind.RAISED:
                periods.append(Interruption(event.day, None, event.kind, event.character, event.reason))
    return periods


def _journeys(events: list[Event]) -> list[Interruption]:
    """A return, or a new day to return on, ends the journeys that were on record for its day when it was written."""
    periods: list[Interruption] = []
    for event in events:
        if event.kind in (EventKind.BACK, EventKind.NEW_RETURN):
            periods = [replace(period, end=event.day) if period.covers(event.day) else period for period in periods]
        if event.kind in (EventKind.AWAY, EventKind.NEW_RETURN):
            periods.append(Interruption(event.day, event.until, EventKind.AWAY, event.character, event.reason))
    changed_on = {event.day for event in events if event.kind == EventKind.NEW_RETURN}
    return _joined(periods, changed_on)


def _joined(journeys: list[Interruption], changed_on: set[int]) -> list[Interruption]:
    """Journeys that overlap are one absence, and so are those that meet on a day when the return was changed."""
    joined: list[Interruption] = []
    for journey in sorted(journeys, key=lambda period: period.start):
        last = joined[-1] if joined else None
        if last and (last.covers(journey.start) or (last.end == journey.start and last.end in changed_on)):
            end = None if last.end is None or journey.end is None else max(last.end, journey.end)
            joined[-1] = replace(last, end=end, reason=journey.reason or last.reason)
        else:
            joined.append(journey)
    return joined


def pauses(events: Iterable[Event]) -> list[Interruption]:
    """One course's pauses. A resume ends those that were open when it was written, and had begun by its day."""
    periods: list[Interruption] = []
    for event in events:
        if event.kind == EventKind.PAUSE:
            periods.append(Interruption(event.day, None, event.kind, event.character, event.reason))
        elif event.kind == EventKind.RESUME:
            periods = [
                replace(period, end=event.day) if period.end is None and period.start <= event.day else period
                for period in periods
            ]
    return periods


def covering(periods: Iterable[Interruption], day: int) -> Interruption | None:
    return next((period for period in periods if period.covers(day)), None)
