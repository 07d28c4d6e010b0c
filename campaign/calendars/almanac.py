"""Turns a campaign's day numbers into dates, and dates back into day numbers."""

from dataclasses import dataclass
from functools import lru_cache

from campaign import limits
from campaign.calendars.month_in_year import MonthInYear, day_number_in
from campaign.calendars.shape import FARTHEST_YEAR, Calendar
from campaign.calendars.year_layout import PlaceInYear, YearLayout
from campaign.errors import Refusal

DAYS_SHOWN_WITHOUT_MONTHS = 30
USUAL_WEEK_LENGTH = 7
USUAL_YEAR_LENGTH = 365
USUAL_MONTH_LENGTH = 30
PLAUSIBLE_MONTH_LENGTHS = range(20, 101)


@dataclass(frozen=True)
class Date:
    text: str
    # The number that the day bears. A festival day has none, unless its festival is numbered.
    day: int | None
    year: int | None = None
    month: str | None = None
    weekday: str | None = None
    month_index: int = 0
    # Where the day comes in its month, counting from 1 and including festival days.
    position: int = 1
    weekday_index: int | None = None
    # How a festival day is written, such as "Feast", or "2 Feast" for the second day of several.
    festival: str = ""
    # The date without its year.
    name: str = ""

    @property
    def written_day(self) -> str:
        """What a person types in a date field's day to mean this date."""
        return self.festival or str(self.day)

    @property
    def full(self) -> str:
        return f"{self.weekday}, {self.text}" if self.weekday else self.text


class Almanac:
    """A calendar tied to one campaign: `epoch` days after the first day of year 0 comes the campaign's day 0."""

    def __init__(self, calendar: Calendar, epoch: int = 0) -> None:
        calendar.validate()
        self.calendar = calendar
        self.epoch = epoch
        self._layout = YearLayout(calendar)
        self.date = lru_cache(maxsize=256)(self._date)

    @property
    def week_length(self) -> int:
        return len(self.calendar.weekdays) or USUAL_WEEK_LENGTH

    def usual_month_length(self, day: int) -> int:
        """What "a month" means on this day. A festival, or a calendar with no real months, gets the usual length."""
        length = len(self.month_around(day))
        return length if length in PLAUSIBLE_MONTH_LENGTHS else USUAL_MONTH_LENGTH

    def years_on(self, day: int, years: int) -> int:
        """The same date so many years later, or earlier. If that year lacks it, the day as far into the year."""
        if not self.calendar.months:
            return day + years * USUAL_YEAR_LENGTH
        place = self._layout.place_of(self.epoch + day)
        first_day = self._layout.first_day_of(place.year + years)
        start = first_day
        for month in self._layout.months_of(place.year + years):
            if month.index == place.month.index:
                return start + min(place.offset_in_month, month.length - 1) - self.epoch
            start += month.length
        return day + first_day - self._layout.first_day_of(place.year)

    def year_label(self, year: int) -> str:
        return f"{self.calendar.year_prefix} {year} {self.calendar.year_suffix}".strip()

    def month_around(self, day: int) -> range:
        """The campaign days of the month that holds this one."""
        if not self.calendar.months:
            start = day - (self.epoch + day) % DAYS_SHOWN_WITHOUT_MONTHS
            return range(start, start + DAYS_SHOWN_WITHOUT_MONTHS)
        place = self._layout.place_of(self.epoch + day)
        start = day - place.offset_in_month
        return range(start, start + place.month.length)

    def _date(self, day: int) -> Date:
        if not self.calendar.months:
            return Date(text=f"Day {self.epoch + day:,}", day=self.epoch + day)
        place = self._layout.place_of(self.epoch + day)
        month = place.month.month
        year = self._printed_year(place.year)
        festival = place.month.festival_at(place.offset_in_month)
        number = place.month.number_at(place.offset_in_month)
        weekday_index = None
        if festival:
            name = festival
        else:
            days_before = place.month.ordinary_days_before(place.offset_in_month)
            weekday_index = self._weekday_index(place, days_before)
            name = month.name if place.month.ordinary_days == 1 else f"{number} {month.name}"
        return Date(
            text=f"{name} {self.year_label(year)}",
            day=number,
            year=year,
            month=month.name,
            weekday=None if weekday_index is None else self.calendar.week_of(month)[weekday_index],
            month_index=place.month.index,
            position=place.offset_in_month + 1,
            weekday_index=weekday_index,
            festival=festival,
            name=name,
        )

    def _weekday_index(self, place: PlaceInYear, ordinary_days_before: int) -> int | None:
        month = place.month.month
        week = self.calendar.week_of(month)
        if not week:
            return None
        if month.starts_on is not None:
            month_begins_on = month.starts_on
        elif self.calendar.weeks_restart:
            month_begins_on = 0
        else:
            anchor_year = self._counted_year(self.calendar.anchor_year)
            days_since_anchor = self._layout.days_in_week_before_month(place, since_year=anchor_year)
            month_begins_on = self.calendar.anchor_weekday + days_since_anchor
        return (month_begins_on + ordinary_days_before) % len(week)

    def day(self, year: int, month: int, position: int) -> int:
        """The campaign day at this position, from 1, in the month with this index."""
        if not self.calendar.months:
            return limits.within(position, "day", -limits.LAST_DAY, limits.LAST_DAY) - self.epoch
        start, month_in_year = self._find_month(year, month)
        if not 1 <= position <= month_in_year.length:
            title = self.month_title(year, month)
            raise Refusal(f"{title} has {month_in_year.length} days, not {position}.", "day")
        return start + position - 1

    def day_named_for(self, year: int, month: int) -> int:
        """The campaign day that a month's name means by itself: its first, not counting any leap festival."""
        first = self.day(year, month, position=1)
        return next((day for day in self.month_around(first) if not self.date(day).festival), first)

    def day_written(self, year: int, month: int, written: str) -> int:
        """The campaign day whose `written_day` this is, in the month with this index."""
        number = day_number_in(written)
        if number is not None:
            return self._numbered_day(year, month, number)
        return self._festival_day(year, month, written)

    def month_title(self, year: int, month: int) -> str:
        return f"{self.calendar.months[month].name} {self.year_label(year)}"

    def _numbered_day(self, year: int, month: int, number: int) -> int:
        if not self.calendar.months:
            return self.day(year, month, number)
        start, month_in_year = self._find_month(year, month)
        numbers = month_in_year.numbers
        if number not in numbers:
            title = self.month_title(year, month)
            extent = "is a single day" if len(numbers) == 1 else f"runs from {numbers.start} to {numbers.stop - 1}"
            raise Refusal(f"{title} {extent}; it has no day {number}.", "day")
        return start + month_in_year.offset_of_number(number)

    def _festival_day(self, year: int, month: int, written: str) -> int:
        if self.calendar.months:
            start, month_in_year = self._find_month(year, month)
            offset = month_in_year.offset_of_festival(written)
            if offset is not None:
                return start + offset
        raise Refusal(f"“{written[:40]}” is neither a day's number nor a festival in that month.", "day")

    def _find_month(self, year: int, month: int) -> tuple[int, MonthInYear]:
        """The campaign day on which this month begins, and the month as it falls in that year."""
        limits.within(year, "year", -FARTHEST_YEAR, FARTHEST_YEAR)
        limits.within(month + 1, "month", 1, len(self.calendar.months))
        if year == 0 and not self.calendar.has_year_zero:
            raise Refusal("This calendar has no year 0.", "year")
        counted_year = self._counted_year(year)
        start = self._layout.first_day_of(counted_year) - self.epoch
        for month_in_year in self._layout.months_of(counted_year):
            if month_in_year.index == month:
                return start, month_in_year
            start += month_in_year.length
        raise Refusal(f"{self.calendar.months[month].name} does not fall in {self.year_label(year)}.", "month")

    def _counted_year(self, printed_year: int) -> int:
        """The arithmetic always has a year 0. A calendar that has none prints that year as -1."""
        if printed_year < 0 and not self.calendar.has_year_zero:
            return printed_year + 1
        return printed_year

    def _printed_year(self, counted_year: int) -> int:
        if counted_year <= 0 and not self.calendar.has_year_zero:
            return counted_year - 1
        return counted_year
