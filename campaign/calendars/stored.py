"""The JSON in which a calendar is kept, in the database and in a campaign's export.

The classes here are the format, and are deliberately apart from those in `shape`, which may be renamed or given other
defaults freely. Their names and defaults must never change: the first release wrote no version, and left out every
field that had its default. To change what a field means, raise `VERSION` and convert older versions in `read`.
"""

from typing import Any

from pydantic import BaseModel, ConfigDict

from campaign.calendars.shape import Calendar, LeapDay, Month
from campaign.calendars.years import YearRule
from campaign.errors import Refusal

VERSION = 1


class StoredModel(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class StoredYearRule(StoredModel):
    pattern: str = "1"
    offset: int = 0


class StoredMonth(StoredModel):
    name: str
    days: int
    in_week: bool = True
    first_day: int = 1
    starts_on: int | None = None
    weekdays: tuple[str, ...] = ()
    years: StoredYearRule = StoredYearRule()


class StoredLeapDay(StoredModel):
    month: int
    years: StoredYearRule
    days: int = 1
    name: str = ""
    in_week: bool = True
    after: int = 0
    numbered: bool = False


class StoredVersion(BaseModel):
    """Read before the rest, so that a newer calendar is refused as newer and not for the fields that it has gained."""

    version: int = 1


class StoredCalendar(StoredModel):
    version: int = 1
    months: tuple[StoredMonth, ...] = ()
    weekdays: tuple[str, ...] = ()
    leap_days: tuple[StoredLeapDay, ...] = ()
    anchor_year: int = 1
    anchor_weekday: int = 0
    weeks_restart: bool = False
    has_year_zero: bool = True
    year_prefix: str = ""
    year_suffix: str = ""


def write(calendar: Calendar) -> dict[str, Any]:
    """Plain JSON values, with the version and with every field spelled out."""
    stored = StoredCalendar(
        version=VERSION,
        months=tuple(_write_month(month) for month in calendar.months),
        weekdays=calendar.weekdays,
        leap_days=tuple(_write_leap_day(leap) for leap in calendar.leap_days),
        anchor_year=calendar.anchor_year,
        anchor_weekday=calendar.anchor_weekday,
        weeks_restart=calendar.weeks_restart,
        has_year_zero=calendar.has_year_zero,
        year_prefix=calendar.year_prefix,
        year_suffix=calendar.year_suffix,
    )
    return stored.model_dump(mode="json")


def read(data: object) -> Calendar:
    """Reads parsed JSON. A wrong shape raises pydantic's `ValidationError`; building an `Almanac` checks the values."""
    version = StoredVersion.model_validate(data).version
    if not 1 <= version <= VERSION:
        raise Refusal(f"The calendar is stored as version {version}, and this Journeyman reads up to {VERSION}.")
    stored = StoredCalendar.model_validate(data)
    return Calendar(
        months=tuple(_read_month(month) for month in stored.months),
        weekdays=stored.weekdays,
        leap_days=tuple(_read_leap_day(leap) for leap in stored.leap_days),
        anchor_year=stored.anchor_year,
        anchor_weekday=stored.anchor_weekday,
        weeks_restart=stored.weeks_restart,
        has_year_zero=stored.has_year_zero,
        year_prefix=stored.year_prefix,
        year_suffix=stored.year_suffix,
    )


def _write_month(month: Month) -> StoredMonth:
    return StoredMonth(
        name=month.name,
        days=month.days,
        in_week=month.in_week,
        first_day=month.first_day,
        starts_on=month.starts_on,
        weekdays=month.weekdays,
        years=StoredYearRule(pattern=month.years.pattern, offset=month.years.offset),
    )


def _write_leap_day(leap: LeapDay) -> StoredLeapDay:
    return StoredLeapDay(
        month=leap.month,
        years=StoredYearRule(pattern=leap.years.pattern, offset=leap.years.offset),
        days=leap.days,
        name=leap.name,
        in_week=leap.in_week,
        after=leap.after,
        numbered=leap.numbered,
    )


def _read_month(month: StoredMonth) -> Month:
    return Month(
        name=month.name,
        days=month.days,
        in_week=month.in_week,
        first_day=month.first_day,
        starts_on=month.starts_on,
        weekdays=month.weekdays,
        years=YearRule(pattern=month.years.pattern, offset=month.years.offset),
    )


def _read_leap_day(leap: StoredLeapDay) -> LeapDay:
    return LeapDay(
        month=leap.month,
        years=YearRule(pattern=leap.years.pattern, offset=leap.years.offset),
        days=leap.days,
        name=leap.name,
        in_week=leap.in_week,
        after=leap.after,
        numbered=leap.numbered,
    )
