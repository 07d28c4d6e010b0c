"""Who is training, teaching, paused or away, day by day."""

from collections import defaultdict
from dataclasses import dataclass, replace

from skills.rules import EventKind, Roster, Sheet


@dataclass(frozen=True)
class Bar:
    """`kind` is training, teaching, paused, away, dead or retired. `end` is None until it is known."""

    kind: str
    start: int
    end: int | None
    words: str


@dataclass(frozen=True)
class Window:
    days: range

    def place(self, day: int | None) -> float:
        """How far along the day begins, in per cent."""
        inside = self.days.stop if day is None else min(max(day, self.days.start), self.days.stop)
        return round(100 * (inside - self.days.start) / len(self.days), 2)


@dataclass(frozen=True)
class Row:
    """`sheet` is as it stands on the day asked about. Each bar has the places where it begins and ends."""

    sheet: Sheet
    bars: list[tuple[Bar, float, float]]


def bars(roster: Roster) -> dict[str, list[Bar]]:
    found: dict[str, list[Bar]] = defaultdict(list)
    for course, stretch in roster.stretches():
        if stretch.stop:
            kind = "paused"
            words = f"{course.skill.name} paused"
        else:
            kind = "training"
            words = f"Training to {roster.rules.rank_name(stretch.rank)} {course.skill.name}"
        _extend(found[course.character], Bar(kind, stretch.start, stretch.end, words))
        if stretch.teacher and stretch.teacher.character and not stretch.stop:
            words = f"Teaching {roster.characters[course.character].name}"
            _extend(found[stretch.teacher.character], Bar("teaching", stretch.start, stretch.end, words))
    for id in roster.characters:
        found[id] += (Bar(each.kind, each.start, each.end, each.kind.capitalize()) for each in roster.absences(id))
    return {id: sorted(own, key=lambda bar: bar.start) for id, own in found.items()}


def _extend(own: list[Bar], bar: Bar) -> None:
    """A bar that continues the last one joins it, since a break could betray what a hidden teacher is doing."""
    if own and own[-1].words == bar.words and own[-1].end == bar.start:
        own[-1] = replace(bar, start=own[-1].start)
    else:
        own.append(bar)


def rows(roster: Roster, window: Window, day: int) -> list[Row]:
    """Leaves out those who were dead or retired throughout."""
    bars_by_character = bars(roster)
    result = []
    for id, sheet in roster.on(day).sheets.items():
        placed = ((bar, window.place(bar.start), window.place(bar.end)) for bar in bars_by_character[id])
        shown = [(bar, left, right) for bar, left, right in placed if right > left]
        throughout = {bar.kind for bar, left, right in shown if left == 0 and right == 100}
        if throughout.isdisjoint({EventKind.DEAD, EventKind.RETIRED}):
            result.append(Row(sheet, shown))
    return result


def happenings(roster: Roster, days: range) -> dict[int, list[str]]:
    """The ranks that arrive and the returns that are due on each of these days."""
    found = defaultdict(list)
    for id, character in roster.characters.items():
        for course in roster.courses(id):
            for rank, day in course.gains:
                found[day].append(f"{character.name}: {rank} {course.skill.name}")
        for period in roster.absences(id):
            if period.kind == EventKind.AWAY and period.end is not None:
                found[period.end].append(f"{character.name} is back")
    return {day: found[day] for day in sorted(found) if day in days}
