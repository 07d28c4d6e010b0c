"""What reading another tool's calendar gives, and the pieces that the readers share."""

import html
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, model_validator

from campaign import limits
from campaign.calendars.almanac import Almanac
from campaign.calendars.shape import Calendar
from campaign.errors import Refusal

Name = Annotated[str, AfterValidator(lambda text: limits.line(html.unescape(text), "name"))]


class Loose(BaseModel):
    """Other tools write numbers as text, and null or nothing for what is unset."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_unset(cls, data: Any) -> Any:
        return (
            {key: value for key, value in data.items() if value not in (None, "")} if isinstance(data, dict) else data
        )


@dataclass(frozen=True)
class Found:
    """`today` is the file's current date, in days from the first of year 0."""

    name: str
    calendar: Calendar
    today: int
    left_out: tuple[str, ...]

    @classmethod
    def dated(cls, name: str, calendar: Calendar, today: tuple[int, int, int], extras: Mapping[str, Any]) -> "Found":
        """`today` is a year, a month's index and a position from 1. The `extras` that the file has are left out."""
        if not calendar.months:
            raise Refusal("It has a year with no days, since it lists no months.")
        left_out = tuple(what for what, present in extras.items() if present)
        return cls(name, calendar, Almanac(calendar).day(*today), left_out)


def filled(names: list[str], noun: str) -> tuple[str, ...]:
    return tuple(name or f"{noun} {number}" for number, name in enumerate(names, 1))
