"""Foundry's Simple Calendar: a predefined calendar, a version 2 export, or a version 1 export."""

from typing import Any

from pydantic import AliasChoices, ConfigDict, Field, TypeAdapter
from pydantic.alias_generators import to_camel

from campaign import limits
from campaign.calendars.formats.found import Found, Loose, Name, filled
from campaign.calendars.shape import MOST_MONTHS, Calendar, LeapDay, Month
from campaign.calendars.years import GREGORIAN_LEAP_YEARS, Years
from campaign.errors import Refusal

TITLE = "Simple Calendar"
MOST_CALENDARS = 50


class Camel(Loose):
    model_config = ConfigDict(alias_generator=to_camel)


class Named(Camel):
    name: Name = ""


class FileMonth(Named):
    numeric_representation: int = 0
    numeric_representation_offset: int = 0
    number_of_days: int
    # Junk when there is no leap rule, so it is read only when there is one.
    number_of_leap_year_days: Any = None
    intercalary: bool = False
    intercalary_include: bool = False
    starting_weekday: int = 0


class Year(Camel):
    numeric_representation: int = 0
    prefix: Name = ""
    postfix: Name = ""
    first_weekday: int = 0
    year_zero: int = 0
    year_names: Any = None


class Leap(Camel):
    rule: str = "none"
    custom_mod: int = 0
    starting_year: int = 0


class Today(Camel):
    year: int
    month: int
    day: int


class File(Named):
    months: list[FileMonth] = Field(validation_alias=AliasChoices("months", "monthSettings"), max_length=MOST_MONTHS)
    weekdays: list[Named] = Field([], validation_alias=AliasChoices("weekdays", "weekdaySettings"))
    year: Year = Field(Year(), validation_alias=AliasChoices("year", "yearSettings"))
    leap: Leap = Field(Leap(), validation_alias=AliasChoices("leapYear", "leapYearSettings"))
    current_date: Today | None = None


def recognises(data: dict[str, Any]) -> bool:
    return isinstance(data.get("calendar"), dict) or "exportVersion" in data or "monthSettings" in data


def read(data: dict[str, Any]) -> list[Found]:
    calendars = (
        [data] if "monthSettings" in data else [data["calendar"]] if "calendar" in data else data.get("calendars")
    )
    if not calendars or not isinstance(calendars, list):
        raise Refusal("It holds no calendar. Export it again with a calendar ticked.")
    limits.within(len(calendars), "number of calendars", 1, MOST_CALENDARS)
    notes = data.get("notes")
    return [_one(each, any(notes.values()) if isinstance(notes, dict) else bool(notes)) for each in calendars]


def _one(data: Any, has_notes: bool) -> Found:
    file = File.model_validate(data)
    names = filled([month.name for month in file.months], "Month")
    calendar = Calendar(
        months=tuple(map(_month, names, file.months)),
        weekdays=filled([weekday.name for weekday in file.weekdays], "Weekday"),
        leap_days=_leap_days(file),
        anchor_year=file.year.year_zero,
        anchor_weekday=file.year.first_weekday % (len(file.weekdays) or 1),
        year_prefix=file.year.prefix,
        year_suffix=file.year.postfix,
    )
    extras = {
        "moons": data.get("moons") or data.get("moonSettings"),
        "seasons": data.get("seasons") or data.get("seasonSettings"),
        "notes": has_notes,
        "names of years": file.year.year_names,
        "the time of day": data.get("time") or data.get("timeSettings"),
    }
    return Found.dated(file.name or TITLE, calendar, _today(file, version_1="monthSettings" in data), extras)


def _month(name: str, month: FileMonth) -> Month:
    return Month(
        name,
        month.number_of_days,
        in_week=not month.intercalary or month.intercalary_include,
        first_day=1 + month.numeric_representation_offset,
        starts_on=month.starting_weekday - 1 if month.starting_weekday > 0 else None,
    )


def _leap_days(file: File) -> tuple[LeapDay, ...]:
    leap = file.leap
    if leap.rule not in ("none", "gregorian", "custom"):
        raise Refusal(f"Its leap rule, “{limits.line(leap.rule[:40], 'leap rule')}”, is not supported.")
    if leap.rule == "none" or (leap.rule == "custom" and leap.custom_mod <= 0):
        return ()
    years = Years(GREGORIAN_LEAP_YEARS if leap.rule == "gregorian" else str(leap.custom_mod), leap.starting_year)
    number = TypeAdapter(int).validate_python
    added = (
        (index, number(month.number_of_leap_year_days) - month.number_of_days)
        for index, month in enumerate(file.months)
        if month.number_of_leap_year_days is not None
    )
    return tuple(LeapDay(index, years, days) for index, days in added if days)


def _today(file: File, *, version_1: bool) -> tuple[int, int, int]:
    if (today := file.current_date) is None:
        first = next((index for index, month in enumerate(file.months) if month.number_of_days), 0)
        return file.year.numeric_representation, first, 1
    if not version_1:
        return today.year, today.month, today.day + 1
    numbers = [month.numeric_representation for month in file.months]
    if today.month not in numbers:
        raise Refusal(f"Its current date is in month {today.month}, which it does not have.")
    return today.year, numbers.index(today.month), today.day
