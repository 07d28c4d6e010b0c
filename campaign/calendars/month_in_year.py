"""One month as it falls in one year, once that year's leap rules have been applied."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from campaign.calendars.shape import LeapDay, Month

UNNAMED_FESTIVAL = "Leap day"
DAY_NUMBER = re.compile(r"(-?[0-9]{1,9})(?:st|nd|rd|th)?", re.IGNORECASE)
NUMBERED_FESTIVAL = re.compile(r"(?P<number>[0-9]{1,9}) (?P<name>.+)")


def day_number_in(written: str) -> int | None:
    match = DAY_NUMBER.fullmatch(written.replace(",", ""))
    return int(match[1]) if match else None


@dataclass(frozen=True)
class MonthInYear:
    """Its days are ordinary days and festival days. An `offset` counts both kinds, from 0."""

    index: int
    month: Month
    ordinary_days: int
    festivals: tuple[LeapDay, ...]

    @classmethod
    def with_leap_days(cls, index: int, month: Month, leap_days: list[LeapDay]) -> MonthInYear:
        added_days = sum(leap.days for leap in leap_days if leap.in_week)
        festivals = [leap for leap in leap_days if not leap.in_week]
        festivals.sort(key=lambda festival: festival.after)
        return cls(index, month, month.days + added_days, tuple(festivals))

    @property
    def length(self) -> int:
        return self.ordinary_days + sum(festival.days for festival in self.festivals)

    def ordinary_days_before(self, offset: int) -> int:
        return offset - _count_before(offset, [offsets for _, offsets in self._festival_spans])

    @property
    def numbers(self) -> range:
        """The numbers that its days bear."""
        count = self.length - sum(map(len, self._unnumbered_spans))
        return range(self.month.first_day, self.month.first_day + count)

    def number_at(self, offset: int) -> int | None:
        if any(offset in offsets for offsets in self._unnumbered_spans):
            return None
        return self.month.first_day + offset - _count_before(offset, self._unnumbered_spans)

    def offset_of_number(self, number: int) -> int:
        offset = number - self.month.first_day
        for offsets in self._unnumbered_spans:
            if offsets.start <= offset:
                offset += len(offsets)
        return offset

    def festival_at(self, offset: int) -> str:
        """How the festival day at this offset is written, or an empty string for an ordinary day.

        No two days of a month are written alike: the days of a longer festival are "1 Feast", "2 Feast" and so on.
        """
        for name, offsets in self._festival_spans:
            if offset not in offsets:
                continue
            namesakes = self._spans_named(name)
            if sum(map(len, namesakes)) == 1 and not self._reads_as_another_day(name):
                return name
            return f"{_count_before(offset, namesakes) + 1} {name}"
        return ""

    def offset_of_festival(self, written: str) -> int | None:
        """Reads what `festival_at` writes. The name of a longer festival, with no number, means its first day."""
        number, name = self._split_number_from_name(written)
        for offsets in self._spans_named(name):
            if 1 <= number <= len(offsets):
                return offsets[number - 1]
            number -= len(offsets)
        return None

    def _split_number_from_name(self, written: str) -> tuple[int, str]:
        """A leading number counts the festival's days only if the rest names a festival, unlike in "12 Nights"."""
        match = NUMBERED_FESTIVAL.fullmatch(_folded(written))
        if match and self._spans_named(match["name"]):
            return int(match["number"]), match["name"]
        return 1, _folded(written)

    def _reads_as_another_day(self, name: str) -> bool:
        """A festival may be called "7", or "2 Feast" in a month that has a Feast too."""
        _, name_as_read = self._split_number_from_name(name)
        return day_number_in(name) is not None or name_as_read != _folded(name)

    def _spans_named(self, name: str) -> list[range]:
        wanted = _folded(name)
        return [offsets for festival, offsets in self._festival_spans if _folded(festival) == wanted]

    @cached_property
    def _festival_spans(self) -> list[tuple[str, range]]:
        """The name of each festival and the offsets of its days, in order."""
        spans = []
        earlier_festival_days = 0
        for festival in self.festivals:
            start = min(festival.after, self.ordinary_days) + earlier_festival_days
            spans.append((festival.name or UNNAMED_FESTIVAL, range(start, start + festival.days)))
            earlier_festival_days += festival.days
        return spans

    @cached_property
    def _unnumbered_spans(self) -> list[range]:
        spans = zip(self.festivals, self._festival_spans, strict=True)
        return [offsets for festival, (_, offsets) in spans if not festival.numbered]


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())


def _count_before(offset: int, spans: list[range]) -> int:
    return sum(min(offset, span.stop) - span.start for span in spans if span.start < offset)
