"""Arranges a month for the page, as a grid of weeks."""

from dataclasses import dataclass
from typing import NamedTuple

from campaign.calendars.almanac import Almanac, Date

MOST_COLUMNS_ON_A_PHONE = 10
COLUMNS_WITHOUT_WEEKDAYS = 7
# A month this short is a festival, and shares the page of the month before it, with at most this many others.
LONGEST_FESTIVAL = 6
MOST_FESTIVALS_ON_A_PAGE = 6


class Cell(NamedTuple):
    day: int
    date: Date


@dataclass(frozen=True)
class Week:
    """A row of the grid, which begins with `gap` empty columns. A festival day takes a row to itself."""

    days: list[Cell]
    gap: int = 0
    festival: str = ""

    def has_room(self, width: int) -> bool:
        return not self.festival and self.gap + len(self.days) < width


@dataclass(frozen=True)
class MonthView:
    title: str
    days: range
    weekdays: tuple[str, ...]
    width: int
    weeks: list[Week]


def month_view(almanac: Almanac, day: int) -> MonthView:
    """The month that holds this day, with the festivals that follow it."""
    month, days = _page_around(almanac, day)
    weekdays = _column_headings(almanac, month.start)
    width = len(weekdays) or COLUMNS_WITHOUT_WEEKDAYS
    weeks: list[Week] = []
    for each_day in days:
        date = almanac.date(each_day)
        festival = _festival_label(date) if each_day in month else date.name
        if festival:
            weeks.append(Week(days=[], festival=festival))
        elif not weeks or not weeks[-1].has_room(width):
            column = date.weekday_index if weekdays else None
            weeks.append(Week(days=[], gap=column or 0))
        weeks[-1].days.append(Cell(each_day, date))
    return MonthView(_title(almanac, month), days, weekdays, width, weeks)


def day_to_open(almanac: Almanac, day: int, today: int) -> int:
    """The day to mark on turning to the page that holds this one: today if it is there, or else the first."""
    _, days = _page_around(almanac, day)
    return today if today in days else days.start


def _page_around(almanac: Almanac, day: int) -> tuple[range, range]:
    """The days of the month that heads the page, and all the days on the page."""
    own_month = almanac.month_around(day)
    month = own_month
    for _ in range(MOST_FESTIVALS_ON_A_PAGE):
        if len(month) <= LONGEST_FESTIVAL:
            month = almanac.month_around(month.start - 1)
    if len(month) <= LONGEST_FESTIVAL:
        return own_month, own_month
    stop = month.stop
    for _ in range(MOST_FESTIVALS_ON_A_PAGE):
        following = almanac.month_around(stop)
        if len(following) > LONGEST_FESTIVAL:
            break
        stop = following.stop
    return month, range(month.start, stop)


def _festival_label(date: Date) -> str:
    """A numbered festival shows its number, which would otherwise seem to be missing from the month."""
    if date.festival and date.day is not None:
        return f"{date.day} · {date.festival}"
    return date.festival


def _title(almanac: Almanac, days: range) -> str:
    first = almanac.date(days[0])
    if first.year is None:
        last = almanac.date(days[-1])
        return f"{first.text} to {last.text}"
    return almanac.month_title(first.year, first.month_index)


def _column_headings(almanac: Almanac, day: int) -> tuple[str, ...]:
    """There are none for a plain count of days, a month outside the week, or a week too wide for a phone."""
    calendar = almanac.calendar
    if not calendar.months:
        return ()
    month = calendar.months[almanac.date(day).month_index]
    week = calendar.week_of(month)
    return week if len(week) <= MOST_COLUMNS_ON_A_PHONE else ()
