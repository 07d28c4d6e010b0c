"""The timeline: each group's characters with their bars, and when the whole group is next free."""

from dataclasses import dataclass, replace
from functools import cached_property

from campaign.calendars.almanac import Almanac
from campaign.calendars.axis import Axis
from campaign.wording import counted, name_key
from skills.rules import Roster
from skills.selectors.bars import (
    OUT_OF_PLAY,
    Bar,
    BarKind,
    absence_bars,
    bars_by_character,
    doing_on,
    next_free_together,
    teachers_with_no_sheet,
)

# How far the timeline reaches on each side of the day asked about.
DAYS_BEFORE = 30
DAYS_AFTER = 150
BOOKED = "booked"
# What the key calls each way of drawing a bar, in the key's order.
KEY = {
    BarKind.TRAINING.value: "course",
    BarKind.WORKING.value: "project",
    BarKind.TEACHING.value: "teaching",
    BOOKED: "booked",
    BarKind.PAUSED.value: "paused",
    BarKind.AWAY.value: "away",
    BarKind.DEAD.value: "dead",
    BarKind.RETIRED.value: "retired",
}


@dataclass(frozen=True)
class PlacedBar:
    """`left` and `right` are in per cent of the axis."""

    mark: str
    left: str
    right: str
    words: str


@dataclass(frozen=True)
class Row:
    """`status` is what the character is doing on the day asked about, and `plans` words all that lies after it.

    A teacher with no sheet has no `id`.
    """

    id: str
    name: str
    status: str
    bars: list[PlacedBar]
    plans: str


@dataclass(frozen=True)
class Group:
    """Those who are in no group make one with no name. `next_free` is a sentence, or blank if all are gone."""

    name: str
    rows: list[Row]
    free: list[str]
    next_free: str


class Timeline:
    """Nothing is worked out until it is asked for, so a page that has its parts in the cache pays nothing."""

    def __init__(self, roster: Roster, almanac: Almanac, day: int) -> None:
        self.roster = roster
        self.almanac = almanac
        self.day = day
        self.axis = Axis(almanac, range(day - DAYS_BEFORE, day + DAYS_AFTER))

    @property
    def day_place(self) -> str | None:
        return None if self.day == self.roster.day else self.axis.place(self.day)

    @property
    def today_place(self) -> str | None:
        return self.axis.place(self.roster.day) if self.roster.day in self.axis.days else None

    @cached_property
    def groups(self) -> list[Group]:
        """Leaves out those who were dead or retired throughout."""
        members: dict[str, list[str]] = {}
        for id, character in self.roster.characters.items():
            if not any(map(self._is_gone_throughout, self._bars[id])):
                members.setdefault(name_key(character.group), []).append(id)
        return sorted(map(self._group, members.values()), key=lambda group: not group.name)

    @cached_property
    def teachers(self) -> list[Row]:
        """The teachers with no sheet who are away on any of the days shown."""
        names = teachers_with_no_sheet(self.roster)
        rows = [self._row_of_bars(name, absence_bars(self.roster, key)) for key, name in names.items()]
        return [row for row in rows if row.bars]

    @property
    def teachers_away(self) -> list[str]:
        return [row.name for row in self.teachers if row.status == BarKind.AWAY]

    @property
    def key(self) -> dict[str, str]:
        """Only the marks that are drawn."""
        rows = [*(row for group in self.groups for row in group.rows), *self.teachers]
        drawn = {bar.mark for row in rows for bar in row.bars}
        return {mark: meaning for mark, meaning in KEY.items() if mark in drawn}

    @cached_property
    def _bars(self) -> dict[str, list[Bar]]:
        return bars_by_character(self.roster, since=self.axis.days.start)

    def _is_gone_throughout(self, bar: Bar) -> bool:
        return bar.kind in OUT_OF_PLAY and bar.covers(self.axis.days[0]) and bar.covers(self.axis.days[-1])

    def _group(self, ids: list[str]) -> Group:
        rows = [self._row(id) for id in ids]
        free = [row.name for row in rows if row.status in ("free", BarKind.PAUSED)]
        in_play = [row.id for row in rows if row.status not in OUT_OF_PLAY]
        return Group(self.roster.characters[ids[0]].group, rows, free, self._next_free(in_play) if in_play else "")

    def _next_free(self, ids: list[str]) -> str:
        free = next_free_together({id: self._bars[id] for id in ids}, self.day)
        if free.start is None:
            name = self.roster.characters[free.waits_for].name
            return f"Nobody can tell when all are next free, as {name} has no day to be back."
        when = "All are free" if free.start == self.day else f"All are next free on {self._date(free.start)},"
        if free.end is None:
            return f"{when} with nothing booked after that day."
        return f"{when} for {counted(free.end - free.start, 'day')}, until {self._date(free.end)}."

    def _row(self, id: str) -> Row:
        row = self._row_of_bars(self.roster.characters[id].name, self._bars[id])
        stranded = [booking for booking in self.roster.sheets[id].bookings if booking.start is None]
        plans = [row.plans, *(f"Booked, with no first day in sight: {booking.aim}." for booking in stranded)]
        return replace(row, id=id, plans=" ".join(plans).strip())

    def _row_of_bars(self, name: str, bars: list[Bar]) -> Row:
        days = self.axis.days
        placed = [self._placed(bar) for bar in bars if bar.start < days.stop and bar.lasts_to(days.start)]
        plans = [self._in_words(bar) for bar in bars if bar.lasts_to(self.day)]
        status = doing_on(bars, self.day) or "free"
        return Row("", name, str(status), placed, " ".join(plans))

    def _placed(self, bar: Bar) -> PlacedBar:
        mark = BOOKED if bar.is_booked else bar.kind.value
        return PlacedBar(mark, self.axis.place(bar.start), self.axis.place(bar.end), bar.words)

    def _in_words(self, bar: Bar) -> str:
        words = f"Booked: {bar.words}" if bar.is_booked else bar.words
        if bar.end is None:
            return f"{words} from {self._date(bar.start)}."
        if bar.start > self.day:
            return f"{words} from {self._date(bar.start)} until {self._date(bar.end)}."
        return f"{words} until {self._date(bar.end)}."

    def _date(self, day: int) -> str:
        return self.almanac.date(day).text
