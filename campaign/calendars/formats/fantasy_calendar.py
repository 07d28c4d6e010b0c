"""Fantasy-Calendar.com's export."""

from typing import Any

from pydantic import Field

from campaign import limits
from campaign.calendars.formats.imported import CurrentDate, ImportedCalendar
from campaign.calendars.formats.parsing import LenientModel, Name, name_the_unnamed
from campaign.calendars.shape import MOST_LEAP_DAYS, MOST_MONTHS, Calendar, LeapDay, Month
from campaign.calendars.years import EVERY_YEAR, YearRule
from campaign.errors import Refusal

TITLE = "Fantasy-Calendar"


class Timespan(LenientModel):
    name: Name = ""
    type: str = "month"
    length: int
    interval: str = "1"
    offset: int = 0
    week: list[Name] = []


class FileLeapDay(LenientModel):
    name: Name = ""
    timespan: int
    interval: str = "1"
    offset: int = 0
    intercalary: bool = False
    not_numbered: bool = False
    day: int = 0
    cyclic_interval: bool = False
    adds_week_day: bool = False
    removes_day: bool = False
    removes_week_day: bool = False


class YearData(LenientModel):
    first_day: int = 1
    overflow: bool = True
    global_week: list[Name] = []
    timespans: list[Timespan] = Field(max_length=MOST_MONTHS)
    leap_days: list[FileLeapDay] = Field([], max_length=MOST_LEAP_DAYS)


class CalendarSettings(LenientModel):
    year_zero_exists: bool = False


class EraSettings(LenientModel):
    ends_year: bool = False
    restart: bool = False


class Era(LenientModel):
    name: Name = ""
    settings: EraSettings = EraSettings()


class StaticData(LenientModel):
    year_data: YearData
    settings: CalendarSettings = CalendarSettings()
    eras: list[Era] = []
    moons: Any = None
    seasons: dict[str, Any] = {}
    cycles: dict[str, Any] = {}
    clock: dict[str, Any] = {}


class DynamicData(LenientModel):
    year: int
    timespan: int = 0
    day: int = 1


class File(LenientModel):
    name: Name = TITLE
    static_data: StaticData
    dynamic_data: DynamicData
    events: Any = None


def recognises(data: dict[str, Any]) -> bool:
    return "static_data" in data and "dynamic_data" in data


def read(data: dict[str, Any]) -> list[ImportedCalendar]:
    file = File.model_validate(data)
    static = file.static_data
    for era in static.eras:
        _refuse_if_used(f"The era “{era.name}”", era.settings, ["ends_year", "restart"])
    unsupported = {
        "moons": static.moons,
        "seasons and weather": static.seasons.get("data"),
        "eras": static.eras,
        "cycles": static.cycles.get("data"),
        "events": file.events,
        "the time of day": static.clock.get("enabled"),
    }
    today = file.dynamic_data
    # Days count from 1, but old files hold 0 for the first day of a month.
    current_date = CurrentDate(today.year, today.timespan, position=today.day or 1)
    return [ImportedCalendar.build(file.name, _calendar(static), current_date, unsupported)]


def _refuse_if_used(subject: str, settings: LenientModel, rules: list[str]) -> None:
    for rule in rules:
        if getattr(settings, rule):
            raise Refusal(f"{subject} uses {rule}, which changes dates and is not supported.")


def _calendar(static: StaticData) -> Calendar:
    year = static.year_data
    month_names = name_the_unnamed((timespan.name for timespan in year.timespans), "Month")
    months = tuple(_month(name, timespan) for name, timespan in zip(month_names, year.timespans, strict=True))
    first_year = 0 if static.settings.year_zero_exists else 1
    return Calendar(
        months=months,
        weekdays=name_the_unnamed(year.global_week, "Weekday"),
        leap_days=tuple(_leap_day(leap, months, first_year) for leap in year.leap_days),
        anchor_year=first_year,
        anchor_weekday=(year.first_day - 1) % (len(year.global_week) or 1),
        weeks_restart=not year.overflow,
        has_year_zero=static.settings.year_zero_exists,
    )


def _year_rule(interval: str, offset: int) -> YearRule:
    pattern = interval.replace(" ", "")
    return EVERY_YEAR if pattern == "1" else YearRule(pattern, offset)


def _month(name: str, timespan: Timespan) -> Month:
    return Month(
        name=name,
        days=timespan.length,
        in_week=timespan.type != "intercalary",
        weekdays=name_the_unnamed(timespan.week, "Weekday"),
        years=EVERY_YEAR if timespan.interval == "0" else _year_rule(timespan.interval, timespan.offset),
    )


def _leap_day(leap: FileLeapDay, months: tuple[Month, ...], first_year: int) -> LeapDay:
    unsupported_rules = ["cyclic_interval", "removes_day"]
    # A leap day that was taken out of the week may still carry these two settings, but they then have no effect.
    if not leap.intercalary:
        unsupported_rules += ["adds_week_day", "removes_week_day"]
    _refuse_if_used(f"The leap day “{leap.name}”", leap, unsupported_rules)
    limits.within(leap.timespan + 1, "month of a leap day", 1, len(months))
    return LeapDay(
        month=leap.timespan,
        years=_leap_years(leap, months[leap.timespan], first_year),
        name=leap.name,
        in_week=not leap.intercalary,
        after=leap.day if leap.intercalary else 0,
        numbered=leap.intercalary and not leap.not_numbered,
    )


def _leap_years(leap: FileLeapDay, month: Month, first_year: int) -> YearRule:
    """The file's rule counts the month's appearances, and ours counts years: every 4th of every 4th is every 16th."""
    rule = _year_rule(leap.interval, leap.offset)
    if rule.is_every_year or month.years.is_every_year:
        return rule
    subject = f"The leap day “{leap.name}”, in the leap month {month.name},"
    (month_marks, years_apart), *other_terms = month.years.terms()
    if month_marks or other_terms:
        raise Refusal(f"{subject} is not supported unless that month’s interval is one number.")

    # Appearances are numbered as years are: the first is number 0 if there is a year 0, and otherwise number 1.
    first_appearance = first_year + (month.years.offset - first_year) % years_apart
    appearance_zero = first_appearance - first_year * years_apart
    terms = []
    offsets = set()
    for marks, interval in rule.terms():
        years = interval * years_apart
        # A term marked + counts from appearance 0, so it can keep its mark only if that is the same as year 0.
        if "+" not in marks:
            offsets.add(appearance_zero + rule.offset * years_apart)
        elif appearance_zero % years:
            offsets.add(appearance_zero)
            marks = marks.replace("+", "")
        terms.append(f"{marks}{years}")
    if len(offsets) > 1:
        raise Refusal(f"{subject} has an offset and a + term while the month has an offset, which is not supported.")
    return YearRule(",".join(terms), offsets.pop() if offsets else 0)
