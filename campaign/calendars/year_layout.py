"""How long a calendar's years are and which months fall in them, worked out at the same cost in any year.

Years here run through 0 whether or not the calendar prints a year 0, and days count from the first day of that year.
"""

from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from campaign.calendars.month_in_year import MonthInYear
from campaign.calendars.shape import Calendar
from campaign.calendars.years import YearlyAmount
from campaign.errors import Refusal

# Every date costs a step for each cycle of years, so this bounds the time that a page can take.
MOST_YEAR_CYCLES = 2_000


@dataclass(frozen=True)
class PlaceInYear:
    year: int
    month: MonthInYear
    offset_in_month: int


class YearLayout:
    def __init__(self, calendar: Calendar) -> None:
        self._calendar = calendar
        self._month_occurrences = [month.years.occurrences() for month in calendar.months]
        self._leap_occurrences = [leap.years.occurrences() for leap in calendar.leap_days]
        self._refuse_intricate_leap_rules()
        self._days = YearlyAmount.zero()
        self._days_in_week = YearlyAmount.zero()
        self._add_up_days()
        self.months_of = lru_cache(maxsize=8)(self._months_of)

    def _refuse_intricate_leap_rules(self) -> None:
        cycles = 0
        for leap, occurrences in zip(self._calendar.leap_days, self._leap_occurrences, strict=True):
            cycles += len(occurrences.cycles) * len(self._month_occurrences[leap.month].cycles)
        if cycles > MOST_YEAR_CYCLES:
            raise Refusal("The leap rules are too intricate together. Use fewer rules or fewer terms.")

    def _add_up_days(self) -> None:
        months = self._calendar.months
        for month, occurrences in zip(months, self._month_occurrences, strict=True):
            self._add_days(month.days, occurrences, in_week=month.in_week)
        for leap, occurrences in zip(self._calendar.leap_days, self._leap_occurrences, strict=True):
            # A leap day falls only in those of its years in which its month falls too.
            with_its_month = occurrences.times(self._month_occurrences[leap.month])
            self._add_days(leap.days, with_its_month, in_week=leap.in_week and months[leap.month].in_week)

    def _add_days(self, days: int, occurrences: YearlyAmount, *, in_week: bool) -> None:
        self._days = self._days.plus(occurrences, times=days)
        if in_week:
            self._days_in_week = self._days_in_week.plus(occurrences, times=days)

    def _months_of(self, year: int) -> tuple[MonthInYear, ...]:
        """The months that fall in this year and have at least one day in it."""
        leap_days = [
            leap
            for leap, occurrences in zip(self._calendar.leap_days, self._leap_occurrences, strict=True)
            if occurrences.in_year(year)
        ]
        months = []
        for index, month in enumerate(self._calendar.months):
            own_leap_days = [leap for leap in leap_days if leap.month == index]
            month_in_year = MonthInYear.with_leap_days(index, month, own_leap_days)
            if month_in_year.length and self._month_occurrences[index].in_year(year):
                months.append(month_in_year)
        return tuple(months)

    def first_day_of(self, year: int) -> int:
        return self._days.total_before(year)

    def place_of(self, day: int) -> PlaceInYear:
        year = self._year_of(day)
        offset = day - self.first_day_of(year)
        for month in self.months_of(year):
            if offset < month.length:
                break
            offset -= month.length
        return PlaceInYear(year, month, offset)

    def _year_of(self, day: int) -> int:
        """Guesses from the average year, then searches the few years by which leap rules can put the guess out."""
        average = self._days.average
        guess = int(day // average)
        margin = ceil(self._days.greatest_drift / average) + 1
        candidates = range(guess - margin, guess + margin + 1)
        years_begun = bisect_right(candidates, day, key=self.first_day_of)
        return candidates[years_begun - 1]

    def days_in_week_before_month(self, place: PlaceInYear, *, since_year: int) -> int:
        """How many days have moved the week on, from the start of `since_year` to the start of this place's month."""
        days = self._days_in_week.total_before(place.year) - self._days_in_week.total_before(since_year)
        for earlier in self.months_of(place.year):
            if earlier.index < place.month.index and earlier.month.in_week:
                days += earlier.ordinary_days
        return days
