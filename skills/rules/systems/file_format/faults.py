"""Refusals that say where in the rules the fault lies."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from campaign import limits
from campaign.errors import Refusal

Place = tuple[str | int, ...]
Shape = TypeVar("Shape")

REASONS = {
    "missing": "This is missing",
    **dict.fromkeys(("extra_forbidden", "unexpected_keyword_argument"), "A rules file has no such field"),
    "int_type": "Give a whole number",
    "float_type": "Give a number",
    "string_type": "Give text",
    "bool_type": "Give true or false",
    **dict.fromkeys(("list_type", "tuple_type"), "Give a list"),
    **dict.fromkeys(("dict_type", "model_type", "dataclass_type"), "Give an object, in braces"),
    "enum": "It must be {expected}",
    "greater_than_equal": "It must be {ge:,} or more",
    "less_than_equal": "It can be at most {le:,}",
    "too_long": "There are too many: the limit is {max_length:,}",
    "too_short": "It needs at least one",
}


class RulesFault(Refusal):
    """`place` leads to the field at fault, as `("ranks", 2, "dice")` does. Rows are counted from 0 there."""

    def __init__(self, place: Place, reason: str) -> None:
        self.place = place
        self.reason = reason
        parts = (f"row {part + 1}" if isinstance(part, int) else _printable(part) for part in place)
        super().__init__(f"In {', '.join(parts) or 'the rules'}: {reason}", ".".join(map(str, place)))


def _printable(part: str) -> str:
    return limits.UNSTORABLE.sub("", part[:40])


@contextmanager
def at(*place: str | int) -> Iterator[None]:
    """Whatever is refused inside is said to lie at this place."""
    try:
        yield
    except RulesFault as fault:
        raise RulesFault((*place, *fault.place), fault.reason) from None
    except Refusal as refusal:
        raise RulesFault(place, refusal.message) from None


_adapter_of: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def shaped(shape: type[Shape], data: Any) -> Shape:
    try:
        # Only as JSON does strict checking take a list for a tuple, and a word for one of an enum.
        value: Shape = _adapter_of(shape).validate_json(to_json(data), strict=True, extra="forbid")
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        reason = REASONS[first["type"]].format(**first.get("ctx", {})) if first["type"] in REASONS else first["msg"]
        raise RulesFault(first["loc"], f"{reason}.") from None
    return value


def tidied(shape: type[Shape], values: Mapping[str, Any]) -> Shape:
    """One row of a list, from a form that shows a refusal beside its field."""
    try:
        return shaped(shape, values)
    except RulesFault as fault:
        raise Refusal(fault.reason, str(fault.place[0])) from None


def must_differ(name: str, identities: Iterable[Hashable], field: str, reason: str) -> None:
    """Refuses the first row of the list `name` that repeats an earlier one."""
    first_rows: dict[Hashable, int] = {}
    for row, identity in enumerate(identities):
        first = first_rows.setdefault(identity, row)
        if first != row:
            raise RulesFault((name, row, field), f"Row {first + 1} {reason}")
