"""donjon's fantasy calendar generator: no leap years, no festivals and no current day."""

from typing import Any

from pydantic import Field

from campaign.calendars.formats.imported import CurrentDate, ImportedCalendar
from campaign.calendars.formats.parsing import LenientModel, Name, first_month_with_days, name_the_unnamed
from campaign.calendars.shape import MOST_MONTHS, MOST_WEEKDAYS, Calendar, Month
from campaign.errors import Refusal

TITLE = "donjon"


class File(LenientModel):
    year_len: int
    n_months: int = Field(ge=0, le=MOST_MONTHS)
    months: list[str | None] = []
    month_len: dict[str, int | None] | list[int | None] = {}
    week_len: int = Field(0, ge=0, le=MOST_WEEKDAYS)
    weekdays: list[Name | None] = []
    year: int = 1
    first_day: int = 0


def recognises(data: dict[str, Any]) -> bool:
    return "year_len" in data and "n_months" in data


def read(data: dict[str, Any]) -> list[ImportedCalendar]:
    if data.get("year_leap"):
        raise Refusal(
            "This calendar has a leap rule, year_leap, which cannot be imported. Enter it in the editor.", "file"
        )
    file = File.model_validate(data)
    names = _exactly(file.n_months, file.months)
    lengths = _month_lengths(file, names)
    tidy_names = name_the_unnamed((" ".join(name.split()) for name in names), "Month")
    calendar = Calendar(
        months=tuple(Month(name, days) for name, days in zip(tidy_names, lengths, strict=True)),
        weekdays=name_the_unnamed(_exactly(file.week_len, file.weekdays), "Weekday"),
        anchor_year=file.year,
        anchor_weekday=file.first_day % (file.week_len or 1),
    )
    first_day_of_year = CurrentDate(file.year, first_month_with_days(lengths), position=1)
    unsupported = {"moons": data.get("n_moons"), "notes": data.get("notes"), "celestial events": data.get("events")}
    unsupported["the current month and day"] = data.get("month") or data.get("day")
    return [ImportedCalendar.build(TITLE, calendar, first_day_of_year, unsupported)]


def _exactly(count: int, names: list[str | None]) -> list[str]:
    """A file may list more or fewer names than it says it has. The missing ones are given as empty."""
    given = [name or "" for name in names[:count]]
    return given + [""] * (count - len(given))


def _month_lengths(file: File, names: list[str]) -> list[int]:
    """A file gives lengths as a list, or keyed by each month's name or index."""
    if isinstance(file.month_len, dict):
        by_key = file.month_len
    else:
        by_key = {str(index): days for index, days in enumerate(file.month_len)}
    lengths = [by_key.get(name) or by_key.get(str(index)) or 0 for index, name in enumerate(names)]
    days_in_no_month = file.year_len - sum(lengths)
    if lengths and days_in_no_month > 0:
        lengths[-1] += days_in_no_month
    return lengths
