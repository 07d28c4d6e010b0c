"""Lays a month out in weeks."""

from dataclasses import dataclass

from campaign.calendars.almanac import Almanac, Date

WIDEST_WEEK = 10
PLAIN_WIDTH = 7

Cell = tuple[int, Date]


@dataclass(frozen=True)
class Week:
    """Days after a gap of some columns, or one festival day, which takes a row to itself."""

    days: list[Cell]
    gap: int = 0

    @property
    def festival(self) -> str:
        return self.days[0][1].festival


@dataclass(frozen=True)
class MonthView:
    title: str
    days: range
    weekdays: tuple[str, ...]
    width: int
    weeks: list[Week]


def month_starts(almanac: Almanac, days: range, apart: int) -> list[tuple[int, str]]:
    """The first days of months, with their names, leaving out any too short to bear a label."""
    starts, day = [], almanac.month_around(days.start).stop
    while day < days.stop:
        month, date = almanac.month_around(day), almanac.date(day)
        starts += [(day, date.month or date.text)] if len(month) >= apart else []
        day = month.stop
    return starts


def month_view(almanac: Almanac, day: int) -> MonthView:
    """A week too wide for a phone, or a month outside the week, is set in plain rows with no headings."""
    days, calendar, date = almanac.month_around(day), almanac.calendar, almanac.date(day)
    weekdays: tuple[str, ...] = ()
    title = f"{almanac.date(days[0]).text} to {almanac.date(days[-1]).text}"
    if calendar.months:
        month = calendar.months[date.month_index]
        title = f"{month.name} {almanac.year_label(date.year or 0)}"
        if month.in_week and len(month.weekdays or calendar.weekdays) <= WIDEST_WEEK:
            weekdays = month.weekdays or calendar.weekdays
    width, weeks = len(weekdays) or PLAIN_WIDTH, list[Week]()
    for each in days:
        date = almanac.date(each)
        if not weeks or date.festival or weeks[-1].festival or weeks[-1].gap + len(weeks[-1].days) == width:
            weeks.append(Week([], (date.weekday_index or 0) if weekdays else 0))
        weeks[-1].days.append((each, date))
    return MonthView(title, days, weekdays, width, weeks)
