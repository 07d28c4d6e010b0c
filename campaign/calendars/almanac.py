"""Turns day numbers into dates and back, at the same cost in any year."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from campaign import limits
from campaign.calendars.shape import FARTHEST_YEAR, Calendar, LeapDay, Month
from campaign.calendars.years import Tally
from campaign.errors import Refusal

MOST_YEAR_CLASSES = 2_000
DAYS_SHOWN_WITHOUT_MONTHS = 30


@dataclass(frozen=True)
class Date:
    """`day` is as printed. `position` counts from 1 through the month, festival days included."""

    text: str
    day: int | None
    year: int | None = None
    month: str | None = None
    weekday: str | None = None
    month_index: int = 0
    position: int = 1
    weekday_index: int | None = None
    festival: str = ""

    @property
    def full(self) -> str:
        return f"{self.weekday}, {self.text}" if self.weekday else self.text


@dataclass(frozen=True)
class MonthInYear:
    """One month as it falls in one year. `days` leaves out the festival days, which have no number."""

    index: int
    month: Month
    days: int
    festivals: tuple[LeapDay, ...]

    @property
    def length(self) -> int:
        return self.days + sum(festival.days for festival in self.festivals)

    def locate(self, offset: int) -> tuple[int, LeapDay | None]:
        """How many numbered days come before this day of the month, and the festival that it is, if any."""
        for festival in self.festivals:
            start = min(festival.after, self.days)
            if offset < start:
                break
            if offset < start + festival.days:
                return start, festival
            offset -= festival.days
        return offset, None


class Almanac:
    """A calendar with `epoch` as the campaign's day 0, counted from the first day of year 0."""

    def __init__(self, calendar: Calendar, epoch: int = 0) -> None:
        calendar.validate()
        self.calendar, self.epoch = calendar, epoch
        self._month_years = [month.years.tally() for month in calendar.months]
        self._leap_years = [leap.years.tally() for leap in calendar.leap_days]
        self._days, self._week_days = self._tally_years()
        self._months_of = lru_cache(maxsize=8)(self._lay_out)
        self.date = lru_cache(maxsize=256)(self._date)

    def _tally_years(self) -> tuple[Tally, Tally]:
        """The days in each year, and those of them that move the week on."""
        months = self.calendar.months
        parts = [(years, month.days, month.in_week) for month, years in zip(months, self._month_years, strict=True)]
        classes = 0
        for leap, years in zip(self.calendar.leap_days, self._leap_years, strict=True):
            classes += len(years.weights) * len(self._month_years[leap.month].weights)
            if classes > MOST_YEAR_CLASSES:
                raise Refusal("The leap rules are too intricate together. Use fewer rules or fewer terms.")
            in_week = leap.in_week and months[leap.month].in_week
            parts.append((years.times(self._month_years[leap.month]), leap.days, in_week))
        days = week_days = Tally({})
        for years, length, in_week in parts:
            days, week_days = days.plus(years, length), week_days.plus(years, length if in_week else 0)
        return days, week_days

    def _lay_out(self, year: int) -> tuple[MonthInYear, ...]:
        leaps = [leap for leap, years in zip(self.calendar.leap_days, self._leap_years, strict=True) if years.of(year)]
        months = []
        for index, month in enumerate(self.calendar.months):
            own = sorted((leap for leap in leaps if leap.month == index), key=lambda leap: leap.after)
            days = month.days + sum(leap.days for leap in own if leap.in_week)
            laid = MonthInYear(index, month, days, tuple(leap for leap in own if not leap.in_week))
            if laid.length and self._month_years[index].of(year):
                months.append(laid)
        return tuple(months)

    def _year_of(self, count: int) -> int:
        """Guesses from the mean year, then searches as far as the leap rules can make the guess stray."""
        mean = sum(weight / interval for (interval, _), weight in self._days.weights.items())
        stray = ceil(sum(abs(weight) for weight in self._days.weights.values()) / mean) + 1
        years = range(int(count // mean) - stray, int(count // mean) + stray + 1)
        return years[bisect_right(years, count, key=self._days.before) - 1]

    def _counted(self, printed_year: int) -> int:
        return printed_year + (printed_year < 0 and not self.calendar.has_year_zero)

    def _place(self, day: int) -> tuple[int, MonthInYear, int, int]:
        """The year, the month, the days into it, and the week-counting days from the anchor to its start."""
        year = self._year_of(self.epoch + day)
        offset = self.epoch + day - self._days.before(year)
        week_days = self._week_days.before(year) - self._week_days.before(self._counted(self.calendar.anchor_year))
        for laid in self._months_of(year):
            if offset < laid.length:
                break
            offset -= laid.length
            week_days += laid.days if laid.month.in_week else 0
        return year, laid, offset, week_days

    def _date(self, day: int) -> Date:
        calendar = self.calendar
        if not calendar.months:
            return Date(f"Day {self.epoch + day:,}", self.epoch + day)
        year, laid, offset, week_days = self._place(day)
        year -= year <= 0 and not calendar.has_year_zero
        month, label = laid.month, self.year_label(year)
        before, festival = laid.locate(offset)
        if festival:
            name = festival.name or "Leap day"
            return Date(f"{name} {label}", None, year, month.name, None, laid.index, offset + 1, None, name)
        weekday = index = None
        if month.in_week and (week := month.weekdays or calendar.weekdays):
            first = 0 if calendar.weeks_restart else calendar.anchor_weekday + week_days
            index = ((first if month.starts_on is None else month.starts_on) + before) % len(week)
            weekday = week[index]
        number = before + month.first_day
        text = f"{month.name} {label}" if laid.days == 1 else f"{number} {month.name} {label}"
        return Date(text, number, year, month.name, weekday, laid.index, offset + 1, index)

    def year_label(self, year: int) -> str:
        return f"{self.calendar.year_prefix} {year} {self.calendar.year_suffix}".strip()

    def day(self, year: int, month: int, position: int) -> int:
        """The campaign day at this position, from 1, in the month with this index."""
        if not self.calendar.months:
            return limits.within(position, "day", -limits.LAST_DAY, limits.LAST_DAY) - self.epoch
        start, laid = self._month_start(year, month)
        if not 1 <= position <= laid.length:
            raise Refusal(f"{laid.month.name} {self.year_label(year)} has {laid.length} days, not {position}.", "day")
        return start + position - 1

    def day_written(self, year: int, month: int, written: str) -> int:
        """The campaign day that bears this printed number, or is the festival of this name."""
        if not re.fullmatch(r"-?[0-9]{1,9}", digits := written.replace(",", "")):
            return self._festival(year, month, written)
        if not self.calendar.months:
            return self.day(year, month, int(digits))
        start, laid = self._month_start(year, month)
        first, before = laid.month.first_day, int(digits) - laid.month.first_day
        if not 0 <= before < laid.days:
            name = f"{laid.month.name} {self.year_label(year)}"
            raise Refusal(f"{name} runs from {first} to {first + laid.days - 1}; it has no day {digits}.", "day")
        return start + before + sum(festival.days for festival in laid.festivals if festival.after <= before)

    def _festival(self, year: int, month: int, name: str) -> int:
        if self.calendar.months:
            start, laid = self._month_start(year, month)
            for day in range(start, start + laid.length):
                if self.date(day).festival.casefold() == name.casefold():
                    return day
        raise Refusal(f"“{name[:40]}” is neither a day's number nor a festival in that month.", "day")

    def _month_start(self, year: int, month: int) -> tuple[int, MonthInYear]:
        limits.within(year, "year", -FARTHEST_YEAR, FARTHEST_YEAR)
        limits.within(month + 1, "month", 1, len(self.calendar.months))
        if year == 0 and not self.calendar.has_year_zero:
            raise Refusal("This calendar has no year 0.", "year")
        start = self._days.before(self._counted(year)) - self.epoch
        for laid in self._months_of(self._counted(year)):
            if laid.index == month:
                return start, laid
            start += laid.length
        raise Refusal(f"{self.calendar.months[month].name} does not fall in {self.year_label(year)}.", "month")

    def month_around(self, day: int) -> range:
        """The campaign days of the month that holds this one."""
        if not self.calendar.months:
            start = day - (self.epoch + day) % DAYS_SHOWN_WITHOUT_MONTHS
            return range(start, start + DAYS_SHOWN_WITHOUT_MONTHS)
        _, laid, offset, _ = self._place(day)
        return range(day - offset, day - offset + laid.length)

    @property
    def week_length(self) -> int:
        return len(self.calendar.weekdays) or 7
