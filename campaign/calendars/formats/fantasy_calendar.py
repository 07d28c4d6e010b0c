"""Fantasy-Calendar.com's export."""

from typing import Any

from pydantic import Field

from campaign.calendars.formats.found import Found, Loose, Name, filled
from campaign.calendars.shape import MOST_LEAP_DAYS, MOST_MONTHS, Calendar, LeapDay, Month
from campaign.calendars.years import EVERY_YEAR, Years
from campaign.errors import Refusal

TITLE = "Fantasy-Calendar"
UNSUPPORTED = "which changes dates and is not supported"


class Timespan(Loose):
    name: Name = ""
    type: str = "month"
    length: int
    interval: str = "1"
    offset: int = 0
    week: list[Name] = []


class Leap(Loose):
    name: Name = ""
    timespan: int
    interval: str = "1"
    offset: int = 0
    intercalary: bool = False
    day: int = 0
    cyclic_interval: bool = False
    adds_week_day: bool = False
    removes_day: bool = False
    removes_week_day: bool = False


class YearData(Loose):
    first_day: int = 1
    overflow: bool = True
    global_week: list[Name] = []
    timespans: list[Timespan] = Field(max_length=MOST_MONTHS)
    leap_days: list[Leap] = Field([], max_length=MOST_LEAP_DAYS)


class Settings(Loose):
    """Of the calendar, or of an era."""

    year_zero_exists: bool = False
    starting_era: bool = False
    ends_year: bool = False
    restart: bool = False


class Era(Loose):
    name: Name = ""
    settings: Settings = Settings()


class Static(Loose):
    year_data: YearData
    settings: Settings = Settings()
    eras: list[Era] = []
    moons: Any = None
    seasons: dict[str, Any] = {}
    cycles: dict[str, Any] = {}
    clock: dict[str, Any] = {}


class Today(Loose):
    year: int
    timespan: int = 0
    day: int = 1


class File(Loose):
    name: Name = TITLE
    static_data: Static
    dynamic_data: Today
    events: Any = None


def recognises(data: dict[str, Any]) -> bool:
    return "static_data" in data and "dynamic_data" in data


def read(data: dict[str, Any]) -> list[Found]:
    file = File.model_validate(data)
    static, today, year = file.static_data, file.dynamic_data, file.static_data.year_data
    for era in static.eras:
        if rule := _set(era.settings, "ends_year", "restart"):
            raise Refusal(f"The era “{era.name}” uses {rule}, {UNSUPPORTED}.")
    calendar = Calendar(
        months=tuple(map(_month, filled([span.name for span in year.timespans], "Month"), year.timespans)),
        weekdays=filled(year.global_week, "Weekday"),
        leap_days=tuple(map(_leap_day, year.leap_days)),
        anchor_year=0 if static.settings.year_zero_exists else 1,
        anchor_weekday=(year.first_day - 1) % (len(year.global_week) or 1),
        weeks_restart=not year.overflow,
        has_year_zero=static.settings.year_zero_exists,
    )
    extras = {
        "moons": static.moons,
        "seasons and weather": static.seasons.get("data"),
        "eras": static.eras,
        "cycles": static.cycles.get("data"),
        "events": file.events,
        "the time of day": static.clock.get("enabled"),
    }
    # Old files hold day 0 for the first.
    return [Found.dated(file.name, calendar, (today.year, today.timespan, today.day or 1), extras)]


def _set(part: Loose, *rules: str) -> str | None:
    return next((rule for rule in rules if getattr(part, rule)), None)


def _years(interval: str, offset: int) -> Years:
    pattern = interval.replace(" ", "")
    return EVERY_YEAR if pattern == "1" else Years(pattern, offset)


def _month(name: str, span: Timespan) -> Month:
    years = _years("1" if span.interval == "0" else span.interval, span.offset)
    return Month(name, span.length, span.type != "intercalary", weekdays=filled(span.week, "Weekday"), years=years)


def _leap_day(leap: Leap) -> LeapDay:
    # The site keeps a weekday setting on a leap day that was later taken out of the week, where it does nothing.
    weekly = () if leap.intercalary else ("adds_week_day", "removes_week_day")
    if rule := _set(leap, "cyclic_interval", "removes_day", *weekly):
        raise Refusal(f"The leap day “{leap.name}” uses {rule}, {UNSUPPORTED}.")
    years = _years(leap.interval, leap.offset)
    return LeapDay(leap.timespan, years, 1, leap.name, not leap.intercalary, leap.day if leap.intercalary else 0)
