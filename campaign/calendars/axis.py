"""The axis of a timeline: where each day falls along it, and where the months' names go."""

from dataclasses import dataclass
from functools import cached_property

from campaign.calendars.almanac import Almanac
from campaign.calendars.months import LONGEST_FESTIVAL

# About how much of a phone's width a letter of a label takes, in per cent.
LETTER_WIDTH = 1.8
LINE_HEIGHT = 14


@dataclass(frozen=True)
class Tick:
    """The start of a month. Its label hangs to the right of `place`, or to the left if there is no room there."""

    place: str
    label: str
    baseline: int
    hangs_left: bool


class Axis:
    def __init__(self, almanac: Almanac, days: range) -> None:
        self.almanac = almanac
        self.days = days

    def place(self, day: int | None) -> str:
        """How far along the day begins, as SVG takes it. A day that is not known is at the far end."""
        return f"{self._per_cent(day):.1f}%"

    @property
    def title(self) -> str:
        return f"{self.almanac.date(self.days[0]).text} to {self.almanac.date(self.days[-1]).text}"

    @property
    def height(self) -> int:
        return max((tick.baseline for tick in self.ticks), default=0) + 4

    @cached_property
    def ticks(self) -> list[Tick]:
        """No label is cut short. One that would run into another drops to a line below."""
        ticks = []
        taken_up_to: dict[int, float] = {}
        for day, label in self._labels():
            left = self._per_cent(day)
            width = LETTER_WIDTH * (len(label) + 1)
            hangs_left = left + width > 100
            if hangs_left:
                left -= width
            line = 1
            while line in taken_up_to and taken_up_to[line] > left:
                line += 1
            taken_up_to[line] = left + width
            ticks.append(Tick(self.place(day), label, line * LINE_HEIGHT, hangs_left))
        return ticks

    def _labels(self) -> list[tuple[int, str]]:
        """The first day and the name of each month but a festival. The first of each year bears the year."""
        labels = []
        labelled_year = None
        day = self.almanac.month_around(self.days.start - 1).stop
        while day < self.days.stop:
            month = self.almanac.month_around(day)
            if len(month) > LONGEST_FESTIVAL:
                date = self.almanac.date(day)
                name = date.month or date.text
                labels.append((day, name if date.year == labelled_year else f"{name} {date.year}"))
                labelled_year = date.year
            day = month.stop
        return labels

    def _per_cent(self, day: int | None) -> float:
        inside = self.days.stop if day is None else min(max(day, self.days.start), self.days.stop)
        return 100 * (inside - self.days.start) / len(self.days)
