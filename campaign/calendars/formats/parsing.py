"""What the readers share for coping with other tools' untidy JSON."""

import html
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, model_validator

from campaign import limits


def _tidy_name(text: str) -> str:
    # Some tools store names escaped for HTML, as in "King&#39;s Day".
    return limits.clean_line(html.unescape(text), "name")


Name = Annotated[str, AfterValidator(_tidy_name)]


def _without_point(value: Any) -> Any:
    # An interval is read as text, in which 4.0 would not pass for 4.
    return int(value) if isinstance(value, float) and value.is_integer() else value


class LenientModel(BaseModel):
    """Accepts a number where text is expected, and gives a field its default when the file has null or "" for it."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {key: _without_point(value) for key, value in data.items() if value not in (None, "")}


def name_the_unnamed(names: Iterable[str], noun: str) -> tuple[str, ...]:
    """An empty name becomes the noun and its place in the list, such as "Month 3"."""
    return tuple(name or f"{noun} {number}" for number, name in enumerate(names, 1))


def first_month_with_days(lengths: Iterable[int]) -> int:
    return next((index for index, days in enumerate(lengths) if days), 0)
