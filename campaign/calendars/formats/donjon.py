"""donjon's fantasy calendar generator: no leap years, no festivals and no current day."""

from typing import Any

from pydantic import Field

from campaign.calendars.formats.found import Found, Loose, Name, filled
from campaign.calendars.shape import MOST_MONTHS, MOST_WEEKDAYS, Calendar, Month

TITLE = "donjon"


class File(Loose):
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


def _padded(names: list[str | None], length: int) -> list[str]:
    return [name or "" for name in (names + [None] * length)[:length]]


def read(data: dict[str, Any]) -> list[Found]:
    file = File.model_validate(data)
    names, given = _padded(file.months, file.n_months), file.month_len
    by_key = given if isinstance(given, dict) else {str(index): days for index, days in enumerate(given)}
    lengths = [by_key.get(name) or by_key.get(str(index)) or 0 for index, name in enumerate(names)]
    if lengths:
        lengths[-1] += max(0, file.year_len - sum(lengths))
    calendar = Calendar(
        months=tuple(map(Month, filled([" ".join(name.split()) for name in names], "Month"), lengths)),
        weekdays=filled(_padded(file.weekdays, file.week_len), "Weekday"),
        anchor_year=file.year,
        anchor_weekday=file.first_day % (file.week_len or 1),
    )
    first_month = next((index for index, days in enumerate(lengths) if days), 0)
    extras = {"moons": data.get("n_moons"), "notes": data.get("notes"), "celestial events": data.get("events")}
    return [Found.dated(TITLE, calendar, (file.year, first_month, 1), extras)]
