"""One month as it falls in one year, once that year's leap rules have been applied."""

from __future__ import annotations

from dataclasses import dataclass

from campaign.calendars.shape import LeapDay, Month

UNNAMED_FESTIVAL = "Leap day"


@dataclass(frozen=True)
class MonthInYear:
    """Its days are numbered days and festival days, which have no number. An `offset` counts both kinds, from 0."""

    index: int
    month: Month
    numbered_days: int
    festivals: tuple[LeapDay, ...]

    @classmethod
    def with_leap_days(cls, index: int, month: Month, leap_days: list[LeapDay]) -> MonthInYear:
        added_days = sum(leap.days for leap in leap_days if leap.in_week)
        festivals = [leap for leap in leap_days if not leap.in_week]
        festivals.sort(key=lambda festival: festival.after)
        return cls(index, month, month.days + added_days, tuple(festivals))

    @property
    def length(self) -> int:
        return self.numbered_days + sum(festival.days for festival in self.festivals)

    def numbered_days_before(self, offset: int) -> int:
        festival_days = 0
        for _, offsets in self._festival_spans():
            if offsets.start < offset:
                festival_days += min(offset, offsets.stop) - offsets.start
        return offset - festival_days

    def offset_of_numbered_day(self, numbered_days_before: int) -> int:
        earlier_festivals = (festival for festival in self.festivals if festival.after <= numbered_days_before)
        return numbered_days_before + sum(festival.days for festival in earlier_festivals)

    def festival_at(self, offset: int) -> str:
        """What the festival day at this offset is called. A numbered day gives an empty string."""
        for name, offsets in self._festival_spans():
            if offset in offsets:
                return name
        return ""

    def offset_of_festival(self, written: str) -> int | None:
        for name, offsets in self._festival_spans():
            if name.casefold() == written.casefold():
                return offsets.start
        return None

    def _festival_spans(self) -> list[tuple[str, range]]:
        """The name of each festival and the offsets of its days, in order."""
        spans = []
        earlier_festival_days = 0
        for festival in self.festivals:
            start = min(festival.after, self.numbered_days) + earlier_festival_days
            spans.append((festival.name or UNNAMED_FESTIVAL, range(start, start + festival.days)))
            earlier_festival_days += festival.days
        return spans
