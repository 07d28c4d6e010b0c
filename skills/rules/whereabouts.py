"""When a character is away, dead or retired."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from skills.rules.facts import Event, EventKind


@dataclass(frozen=True)
class Spell:
    """The days from `start` up to but not including `end`, which is None until it is known."""

    start: int
    end: int | None
    kind: EventKind
    character: str
    reason: str = ""

    def covers(self, day: int) -> bool:
        return self.start <= day and (self.end is None or day < self.end)


def absences(events: Iterable[Event]) -> list[Spell]:
    """One character's spells out of play, with death and retirement before journeys."""
    events = list(events)
    return _lifetimes(events) + _journeys(events)


def _lifetimes(events: list[Event]) -> list[Spell]:
    spells: list[Spell] = []
    for event in sorted(events, key=lambda event: (event.day, event.order)):
        if event.kind in (EventKind.DEAD, EventKind.RETIRED, EventKind.RAISED):
            if spells and spells[-1].end is None:
                spells[-1] = replace(spells[-1], end=event.day)
            if event.kind != EventKind.RAISED:
                spells.append(Spell(event.day, None, event.kind, event.character, event.reason))
    return spells


def _journeys(events: list[Event]) -> list[Spell]:
    """A return, or a new day to return on, ends the journeys that were on record for its day when it was written."""
    spells: list[Spell] = []
    for event in events:
        if event.kind in (EventKind.BACK, EventKind.NEW_RETURN):
            spells = [replace(spell, end=event.day) if spell.covers(event.day) else spell for spell in spells]
        if event.kind in (EventKind.AWAY, EventKind.NEW_RETURN):
            spells.append(Spell(event.day, event.until, EventKind.AWAY, event.character, event.reason))
    changed_on = {event.day for event in events if event.kind == EventKind.NEW_RETURN}
    return _joined(spells, changed_on)


def _joined(journeys: list[Spell], changed_on: set[int]) -> list[Spell]:
    """Journeys that overlap are one absence, and so are those that meet on a day when the return was changed."""
    joined: list[Spell] = []
    for journey in sorted(journeys, key=lambda spell: spell.start):
        last = joined[-1] if joined else None
        if last and (last.covers(journey.start) or (last.end == journey.start and last.end in changed_on)):
            end = None if last.end is None or journey.end is None else max(last.end, journey.end)
            joined[-1] = replace(last, end=end, reason=journey.reason or last.reason)
        else:
            joined.append(journey)
    return joined


def pauses(events: Iterable[Event]) -> list[Spell]:
    """One course's pauses. A resume ends those that were open when it was written, and had begun by its day."""
    spells: list[Spell] = []
    for event in events:
        if event.kind == EventKind.PAUSE:
            spells.append(Spell(event.day, None, event.kind, event.character, event.reason))
        elif event.kind == EventKind.RESUME:
            spells = [
                replace(spell, end=event.day) if spell.end is None and spell.start <= event.day else spell
                for spell in spells
            ]
    return spells


def covering(spells: Iterable[Spell], day: int) -> Spell | None:
    return next((spell for spell in spells if spell.covers(day)), None)
