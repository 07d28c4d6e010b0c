"""Refusals that say where in the rules the fault lies."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from campaign import limits
from campaign.errors import Refusal

Place = tuple[str | int, ...]
Model = TypeVar("Model", bound=BaseModel)

REASONS = {
    "missing": "This is missing",
    "extra_forbidden": "A rules file has no such field",
    "int_type": "Give a whole number",
    "string_type": "Give text",
    "bool_type": "Give true or false",
    "list_type": "Give a list",
    "dict_type": "Give an object, in braces",
    "model_type": "Give an object, in braces",
    "literal_error": "It must be {expected}",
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


def shaped(shape: type[Model], data: Any) -> Model:
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        reason = REASONS[first["type"]].format(**first.get("ctx", {})) if first["type"] in REASONS else first["msg"]
        raise RulesFault(first["loc"], f"{reason}.") from None


def must_differ(name: str, identities: Iterable[Hashable], field: str, reason: str) -> None:
    """Refuses the first row of the list `name` that repeats an earlier one."""
    first_rows: dict[Hashable, int] = {}
    for row, identity in enumerate(identities):
        first = first_rows.setdefault(identity, row)
        if first != row:
            raise RulesFault((name, row, field), f"Row {first + 1} {reason}")
