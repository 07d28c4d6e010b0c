"""The result of reading another tool's calendar."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from campaign.calendars.almanac import Almanac
from campaign.calendars.shape import Calendar
from campaign.errors import Refusal


class CurrentDate(NamedTuple):
    year: int
    month_index: int
    # Where the day comes in its month, counting from 1.
    position: int


@dataclass(frozen=True)
class ImportedCalendar:
    name: str
    calendar: Calendar
    # The file's current date, in days from the first day of year 0.
    today: int
    # What the file holds that a `Calendar` cannot, such as moons, so that the referee can be told.
    left_out: tuple[str, ...]

    @classmethod
    def build(
        cls, name: str, calendar: Calendar, current_date: CurrentDate, unsupported: Mapping[str, object]
    ) -> ImportedCalendar:
        """`unsupported` maps each feature that is not imported to whatever the file holds for it."""
        if not calendar.months:
            raise Refusal("It has a year with no days, since it lists no months.")
        today = Almanac(calendar).day(*current_date)
        left_out = tuple(feature for feature, content in unsupported.items() if content)
        return cls(name, calendar, today, left_out)
