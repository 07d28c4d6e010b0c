"""Keeps a day on its weekday when the calendar is edited.

The week is counted from an anchor that may lie centuries back, so any change to a year's length would turn it.
"""

from dataclasses import replace

from campaign.calendars.almanac import Almanac

# A festival has no weekday to keep, so the first ordinary day within this many after it keeps its own instead.
DAYS_LOOKED_AHEAD = 60


def with_weekday_kept(edited: Almanac, original: Almanac, day: int) -> Almanac:
    """The edited almanac, with its week turned so that this day falls on the weekday that it has in the original."""
    for each_day in range(day, day + DAYS_LOOKED_AHEAD):
        week = _running_week(edited, each_day)
        if week and _running_week(original, each_day):
            return _turned(edited, _turn_needed(edited, original, each_day, week), len(week))
    return edited


def _running_week(almanac: Almanac, day: int) -> tuple[str, ...]:
    """The week that this day is in, if its place there is counted from the anchor."""
    calendar = almanac.calendar
    date = almanac.date(day)
    if date.weekday is None or calendar.weeks_restart:
        return ()
    month = calendar.months[date.month_index]
    return calendar.week_of(month) if month.starts_on is None else ()


def _turn_needed(edited: Almanac, original: Almanac, day: int, week: tuple[str, ...]) -> int:
    """A weekday is followed by its name, or by its place in the week if it has been renamed."""
    before = original.date(day)
    wanted = before.weekday_index or 0
    stays_in_place = wanted < len(week) and week[wanted] == before.weekday
    if before.weekday in week and not stays_in_place:
        wanted = week.index(before.weekday)
    return (wanted - (edited.date(day).weekday_index or 0)) % len(week)


def _turned(almanac: Almanac, days: int, week_length: int) -> Almanac:
    if not days:
        return almanac
    anchor_weekday = (almanac.calendar.anchor_weekday + days) % week_length
    return Almanac(replace(almanac.calendar, anchor_weekday=anchor_weekday), almanac.epoch)
