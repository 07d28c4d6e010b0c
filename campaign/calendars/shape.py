"""What a calendar is made of, and what makes one valid. Months and weekdays are referred to by index, from 0."""

from __future__ import annotations

from dataclasses import dataclass

from campaign import limits
from campaign.calendars.years import EVERY_YEAR, YearRule
from campaign.codec import Codec
from campaign.errors import Refusal

MOST_MONTHS = 100
MOST_WEEKDAYS = 100
MOST_LEAP_DAYS = 100
LONGEST_MONTH = 10_000
FARTHEST_YEAR = 1_000_000


@dataclass(frozen=True)
class Month:
    """A month, or a festival that stands between months."""

    name: str
    days: int
    # The days of a month outside the week have no weekday, and the week carries on after them.
    in_week: bool = True
    # The number that the month's first day bears.
    first_day: int = 1
    # The weekday on which the month always begins, if there is one.
    starts_on: int | None = None
    # A week of the month's own, in place of the calendar's.
    weekdays: tuple[str, ...] = ()
    years: YearRule = EVERY_YEAR


@dataclass(frozen=True)
class LeapDay:
    """Days added to a month in some years.

    In the week, they lengthen the month, or shorten it if `days` is negative. Outside the week they are a festival,
    which goes by its `name` and comes after the month's first `after` days. A `numbered` festival takes up the month's
    next numbers as well, so that the days after it bear higher ones.
    """

    month: int
    years: YearRule
    days: int = 1
    name: str = ""
    in_week: bool = True
    after: int = 0
    numbered: bool = False


@dataclass(frozen=True)
class Calendar:
    """A calendar with no months is a plain count of days."""

    months: tuple[Month, ...] = ()
    weekdays: tuple[str, ...] = ()
    leap_days: tuple[LeapDay, ...] = ()
    # The week is fixed by saying that `anchor_year` begins on `anchor_weekday`.
    anchor_year: int = 1
    anchor_weekday: int = 0
    # Whether every month begins on the first weekday, whatever the anchor says.
    weeks_restart: bool = False
    has_year_zero: bool = True
    year_prefix: str = ""
    year_suffix: str = ""

    def week_of(self, month: Month) -> tuple[str, ...]:
        if not month.in_week:
            return ()
        return month.weekdays or self.weekdays

    def validate(self) -> None:
        limits.within(len(self.months), "number of months", 0, MOST_MONTHS)
        limits.within(len(self.leap_days), "number of leap days", 0, MOST_LEAP_DAYS)
        limits.within(self.anchor_year, "first year", -FARTHEST_YEAR, FARTHEST_YEAR)
        limits.within(self.anchor_weekday, "first weekday", 0, MOST_WEEKDAYS)
        limits.clean_line(self.year_prefix + self.year_suffix, "year's label")
        _validate_week(self.weekdays)
        for month in self.months:
            _validate_month(month)
        for leap in self.leap_days:
            _validate_leap_day(leap, len(self.months))
        self._validate_shortest_year()

    def _validate_shortest_year(self) -> None:
        """Assumes the worst year: one in which every rule that removes days applies, and no occasional one adds any."""
        fewest_days = [month.days for month in self.months]
        for leap in self.leap_days:
            if leap.days < 0 or leap.years.is_every_year:
                fewest_days[leap.month] += leap.days
        days_in_every_year = 0
        for month, days in zip(self.months, fewest_days, strict=True):
            if days < 0:
                raise Refusal(f"Leap rules take more days from {month.name} than it has.")
            if month.years.is_every_year:
                days_in_every_year += days
        if self.months and not days_in_every_year:
            raise Refusal("This calendar has a year with no days. At least one month must have days every year.")


CALENDAR_JSON = Codec(Calendar, "calendar", spelt_out=True)


def _validate_week(weekdays: tuple[str, ...]) -> None:
    limits.within(len(weekdays), "number of weekdays", 0, MOST_WEEKDAYS)
    for weekday in weekdays:
        limits.clean_name(weekday, "weekday's name")


def _validate_month(month: Month) -> None:
    _validate_week(month.weekdays)
    limits.clean_name(month.name, "month's name")
    limits.within(month.days, f"length of {month.name}", 0, LONGEST_MONTH)
    limits.within(month.first_day, f"first day of {month.name}", -LONGEST_MONTH, LONGEST_MONTH)


def _validate_leap_day(leap: LeapDay, month_count: int) -> None:
    limits.clean_line(leap.name, "leap day's name")
    limits.within(leap.month + 1, "month of a leap day", 1, month_count)
    fewest_days = -LONGEST_MONTH if leap.in_week else 1
    limits.within(leap.days, "number of days added", fewest_days, LONGEST_MONTH)
    limits.within(leap.after, "day that a leap day follows", 0, LONGEST_MONTH)
