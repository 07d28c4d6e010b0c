"""What fills each character's days, as bars that begin and end: courses, projects, teaching and absences."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from skills.rules import Progress, Roster, stranger_key


class BarKind(StrEnum):
    """In order of precedence: on a day that two bars cover, the first says what the character is doing."""

    DEAD = "dead"
    RETIRED = "retired"
    AWAY = "away"
    TRAINING = "training"
    WORKING = "working"
    TEACHING = "teaching"
    PAUSED = "paused"


OUT_OF_PLAY = (BarKind.DEAD, BarKind.RETIRED)


@dataclass(frozen=True)
class Bar:
    """`end` is the first day after it, and None until that is known. A booked one has yet to begin."""

    kind: BarKind
    start: int
    end: int | None
    words: str
    is_booked: bool = False

    def covers(self, day: int) -> bool:
        return self.start <= day and self.lasts_to(day)

    def lasts_to(self, day: int) -> bool:
        return self.end is None or day < self.end


def bars_by_character(roster: Roster, since: int) -> dict[str, list[Bar]]:
    """Every character's bars in order, leaving out the courses and projects that were over before `since`."""
    found: dict[str, list[Bar]] = {id: [] for id in roster.characters}
    for progress in roster.party.progress.values():
        if not progress.is_over_by(since):
            for character, bar in _bars_of_course(roster, progress):
                _extend(found[character], bar)
    for id in roster.characters:
        found[id] += absence_bars(roster, id)
    return {id: sorted(own, key=lambda bar: bar.start) for id, own in found.items()}


def absence_bars(roster: Roster, character_or_teacher: str) -> list[Bar]:
    """An absence that was called off ends as it starts, and is left out."""
    absences = [each for each in roster.party.absences(character_or_teacher) if each.end != each.start]
    return [Bar(BarKind(each.kind), each.start, each.end, each.kind.capitalize()) for each in absences]


def teachers_with_no_sheet(roster: Roster) -> dict[str, str]:
    """The name of each that this roster's reader knows of, by their key."""
    party = roster.party
    met = [course.teacher.name for course in party.courses if course.teacher and not course.teacher.character]
    names = {stranger_key(name): name for name in (*met, *(each.name for each in party.teachers))}
    return {key: names[key] for key in sorted(names) if party.may_name(key)}


def _bars_of_course(roster: Roster, progress: Progress) -> Iterator[tuple[str, Bar]]:
    """The pupil's bars and the teacher's, each with the id of its character."""
    course = progress.course
    title = course.project or roster.skills[course.skill].name
    is_booked = not progress.has_begun_by(roster.day)
    for stretch in progress.stretches:
        if stretch.stop:
            yield course.character, Bar(BarKind.PAUSED, stretch.start, stretch.end, f"{title} paused")
            continue
        if course.project:
            kind = BarKind.WORKING
            words = title
        else:
            kind = BarKind.TRAINING
            words = f"Training to {roster.rules.rank_name(stretch.rank)} {title}"
        yield course.character, Bar(kind, stretch.start, stretch.end, words, is_booked)
        if stretch.teacher and stretch.teacher.character:
            words = f"Teaching {roster.characters[course.character].name}"
            yield stretch.teacher.character, Bar(BarKind.TEACHING, stretch.start, stretch.end, words, is_booked)


def _extend(own: list[Bar], bar: Bar) -> None:
    """A bar that continues the last one joins it, since a break could betray what a hidden teacher is doing."""
    if own and own[-1].end == bar.start and (own[-1].words, own[-1].is_booked) == (bar.words, bar.is_booked):
        own[-1] = replace(bar, start=own[-1].start)
    else:
        own.append(bar)


def doing_on(bars: list[Bar], day: int) -> BarKind | None:
    kinds = {bar.kind for bar in bars if bar.covers(day)}
    return next((kind for kind in BarKind if kind in kinds), None)


@dataclass(frozen=True)
class FreeDays:
    """When some characters are next all free: from `start`, until the first is busy again on `end`, if any is.

    `start` is None if no day can be named, and `waits_for` is then the character whose bar has no known end.
    """

    start: int | None
    end: int | None = None
    waits_for: str = ""


def next_free_together(bars: dict[str, list[Bar]], day: int) -> FreeDays:
    """A paused course leaves its pupil free, and nobody waits for the dead or the retired."""
    busy = [
        (bar, character)
        for character, own in bars.items()
        for bar in own
        if bar.kind != BarKind.PAUSED and bar.kind not in OUT_OF_PLAY and bar.lasts_to(day)
    ]
    for bar, character in sorted(busy, key=lambda each: each[0].start):
        if bar.start > day:
            return FreeDays(day, bar.start)
        if bar.end is None:
            return FreeDays(None, waits_for=character)
        day = max(day, bar.end)
    return FreeDays(day)
