"""What a calendar is made of, and what makes one valid."""

from __future__ import annotations

from dataclasses import dataclass

from campaign import limits
from campaign.calendars.years import EVERY_YEAR, Years
from campaign.errors import Refusal

MOST_MONTHS = 100
MOST_WEEKDAYS = 100
MOST_LEAP_DAYS = 100
LONGEST_MONTH = 10_000
FARTHEST_YEAR = 1_000_000


@dataclass(frozen=True)
class Month:
    """A month or a festival. `starts_on` pins its first weekday, from 0; `weekdays` gives it a week of its own."""

    name: str
    days: int
    in_week: bool = True
    first_day: int = 1
    starts_on: int | None = None
    weekdays: tuple[str, ...] = ()
    years: Years = EVERY_YEAR


@dataclass(frozen=True)
class LeapDay:
    """Days added to a month, counted from 0, in some years. One outside the week comes after day `after`."""

    month: int
    years: Years
    days: int = 1
    name: str = ""
    in_week: bool = True
    after: int = 0


@dataclass(frozen=True)
class Calendar:
    """With no months, a plain count of days. `anchor_year` begins on weekday `anchor_weekday`, from 0."""

    months: tuple[Month, ...] = ()
    weekdays: tuple[str, ...] = ()
    leap_days: tuple[LeapDay, ...] = ()
    anchor_year: int = 1
    anchor_weekday: int = 0
    weeks_restart: bool = False
    has_year_zero: bool = True
    year_prefix: str = ""
    year_suffix: str = ""

    def validate(self) -> None:
        limits.within(len(self.months), "number of months", 0, MOST_MONTHS)
        limits.within(len(self.leap_days), "number of leap days", 0, MOST_LEAP_DAYS)
        limits.within(self.anchor_year, "first year", -FARTHEST_YEAR, FARTHEST_YEAR)
        limits.within(self.anchor_weekday, "first weekday", 0, MOST_WEEKDAYS)
        limits.line(self.year_prefix + self.year_suffix, "year's label")
        for week in (self.weekdays, *(month.weekdays for month in self.months)):
            limits.within(len(week), "number of weekdays", 0, MOST_WEEKDAYS)
            for weekday in week:
                limits.name(weekday, "weekday's name")
        for month in self.months:
            limits.name(month.name, "month's name")
            limits.within(month.days, f"length of {month.name}", 0, LONGEST_MONTH)
            limits.within(month.first_day, f"first day of {month.name}", -LONGEST_MONTH, LONGEST_MONTH)
        self._validate_lengths()

    def _validate_lengths(self) -> None:
        shortest = [month.days for month in self.months]
        for leap in self.leap_days:
            limits.line(leap.name, "leap day's name")
            limits.within(leap.month + 1, "month of a leap day", 1, len(self.months))
            limits.within(leap.days, "number of days added", -LONGEST_MONTH if leap.in_week else 1, LONGEST_MONTH)
            limits.within(leap.after, "day that a leap day follows", 0, LONGEST_MONTH)
            shortest[leap.month] += leap.days if leap.days < 0 or leap.years.pattern == "1" else 0
        for month, days in zip(self.months, shortest, strict=True):
            if days < 0:
                raise Refusal(f"Leap rules take more days from {month.name} than it has.")
        yearly = (days for month, days in zip(self.months, shortest, strict=True) if month.years.pattern == "1")
        if self.months and not any(yearly):
            raise Refusal("This calendar has a year with no days. At least one month must have days every year.")
