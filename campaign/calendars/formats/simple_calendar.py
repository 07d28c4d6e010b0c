"""Foundry's Simple Calendar: a predefined calendar, a version 2 export, or a version 1 export."""

from typing import Any

from pydantic import AliasChoices, ConfigDict, Field, TypeAdapter
from pydantic.alias_generators import to_camel

from campaign import limits
from campaign.calendars.formats.imported import CurrentDate, ImportedCalendar
from campaign.calendars.formats.parsing import LenientModel, Name, first_month_with_days, name_the_unnamed
from campaign.calendars.shape import MOST_MONTHS, Calendar, LeapDay, Month
from campaign.calendars.years import GREGORIAN_LEAP_YEARS, YearRule
from campaign.errors import Refusal

TITLE = "Simple Calendar"
MOST_CALENDARS = 50
WHOLE_NUMBER = TypeAdapter(int)


class CamelCaseModel(LenientModel):
    model_config = ConfigDict(alias_generator=to_camel)


class Named(CamelCaseModel):
    name: Name = ""


class FileMonth(Named):
    numeric_representation: int = 0
    numeric_representation_offset: int = 0
    number_of_days: int
    # A calendar with no leap rule may hold anything here, so it is checked only where a leap rule needs it.
    number_of_leap_year_days: Any = None
    intercalary: bool = False
    intercalary_include: bool = False
    starting_weekday: int = 0


class YearSettings(CamelCaseModel):
    numeric_representation: int = 0
    prefix: Name = ""
    postfix: Name = ""
    first_weekday: int = 0
    year_zero: int = 0
    year_names: Any = None


class LeapYearSettings(CamelCaseModel):
    rule: str = "none"
    custom_mod: int = 0
    starting_year: int = 0


class FileDate(CamelCaseModel):
    year: int
    month: int
    day: int


class File(Named):
    months: list[FileMonth] = Field(validation_alias=AliasChoices("months", "monthSettings"), max_length=MOST_MONTHS)
    weekdays: list[Named] = Field([], validation_alias=AliasChoices("weekdays", "weekdaySettings"))
    year: YearSettings = Field(YearSettings(), validation_alias=AliasChoices("year", "yearSettings"))
    leap: LeapYearSettings = Field(LeapYearSettings(), validation_alias=AliasChoices("leapYear", "leapYearSettings"))
    current_date: FileDate | None = None


def recognises(data: dict[str, Any]) -> bool:
    return isinstance(data.get("calendar"), dict) or "exportVersion" in data or _is_version_1(data)


def read(data: dict[str, Any]) -> list[ImportedCalendar]:
    calendars = _calendars_in(data)
    if not calendars or not isinstance(calendars, list):
        raise Refusal("It holds no calendar. Export it again with a calendar ticked.")
    limits.within(len(calendars), "number of calendars", 1, MOST_CALENDARS)
    notes = data.get("notes")
    has_notes = any(notes.values()) if isinstance(notes, dict) else bool(notes)
    return [_read_calendar(calendar, has_notes=has_notes) for calendar in calendars]


def _is_version_1(data: dict[str, Any]) -> bool:
    return "monthSettings" in data


def _calendars_in(data: dict[str, Any]) -> Any:
    """A version 1 export is itself the calendar, a predefined file wraps one, and a version 2 export lists several."""
    if _is_version_1(data):
        return [data]
    if "calendar" in data:
        return [data["calendar"]]
    return data.get("calendars")


def _read_calendar(data: Any, *, has_notes: bool) -> ImportedCalendar:
    file = File.model_validate(data)
    month_names = name_the_unnamed((month.name for month in file.months), "Month")
    calendar = Calendar(
        months=tuple(_month(name, month) for name, month in zip(month_names, file.months, strict=True)),
        weekdays=name_the_unnamed((weekday.name for weekday in file.weekdays), "Weekday"),
        leap_days=_leap_days(file),
        anchor_year=file.year.year_zero,
        anchor_weekday=file.year.first_weekday % (len(file.weekdays) or 1),
        year_prefix=file.year.prefix,
        year_suffix=file.year.postfix,
    )
    unsupported = {
        "moons": data.get("moons") or data.get("moonSettings"),
        "seasons": data.get("seasons") or data.get("seasonSettings"),
        "notes": has_notes,
        "names of years": file.year.year_names,
        "the time of day": data.get("time") or data.get("timeSettings"),
    }
    current_date = _current_date(file, is_version_1=_is_version_1(data))
    return ImportedCalendar.build(file.name or TITLE, calendar, current_date, unsupported)


def _month(name: str, month: FileMonth) -> Month:
    return Month(
        name=name,
        days=month.number_of_days,
        in_week=not month.intercalary or month.intercalary_include,
        first_day=1 + month.numeric_representation_offset,
        starts_on=month.starting_weekday - 1 if month.starting_weekday > 0 else None,
    )


def _leap_years(leap: LeapYearSettings) -> YearRule | None:
    if leap.rule == "none":
        return None
    if leap.rule == "gregorian":
        return YearRule(GREGORIAN_LEAP_YEARS, leap.starting_year)
    if leap.rule == "custom":
        return YearRule(str(leap.custom_mod), leap.starting_year) if leap.custom_mod > 0 else None
    rule = limits.clean_line(leap.rule[:40], "leap rule")
    raise Refusal(f"Its leap rule, “{rule}”, is not supported.")


def _leap_days(file: File) -> tuple[LeapDay, ...]:
    """The file gives each month a second length for leap years. The difference becomes that month's leap days."""
    years = _leap_years(file.leap)
    if years is None:
        return ()
    leap_days = []
    for index, month in enumerate(file.months):
        if month.number_of_leap_year_days is None:
            continue
        added_days = WHOLE_NUMBER.validate_python(month.number_of_leap_year_days) - month.number_of_days
        if added_days:
            leap_days.append(LeapDay(month=index, years=years, days=added_days))
    return tuple(leap_days)


def _current_date(file: File, *, is_version_1: bool) -> CurrentDate:
    """Version 2 counts months and days from 0. Version 1 gives the month's own number, and counts days from 1."""
    today = file.current_date
    if today is None:
        first_month = first_month_with_days(month.number_of_days for month in file.months)
        return CurrentDate(file.year.numeric_representation, first_month, position=1)
    if not is_version_1:
        return CurrentDate(today.year, today.month, position=today.day + 1)
    month_numbers = [month.numeric_representation for month in file.months]
    if today.month not in month_numbers:
        raise Refusal(f"Its current date is in month {today.month}, which it does not have.")
    return CurrentDate(today.year, month_numbers.index(today.month), position=today.day)
