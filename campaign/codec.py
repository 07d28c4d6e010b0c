"""Reads and writes a frozen value as the JSON in which it is stored and exported.

The value's own fields are the format, so a stored field is never renamed and its default never changes. A test holds
each to a snapshot. A change of meaning takes a new version.
"""

from typing import Any, Generic, TypeVar

from pydantic import BaseModel, TypeAdapter

from campaign.errors import Refusal

Json = dict[str, Any]
Value = TypeVar("Value")

VERSION = 1


class Versioned(BaseModel):
    """The outermost part of what one column holds. With no version, it is version 1."""

    version: int = VERSION


class Codec(Generic[Value]):
    """`noun` names the value in a refusal. A field that holds its default is left out, unless it is `spelt_out`."""

    def __init__(self, kind: type[Value], noun: str, *, spelt_out: bool = False) -> None:
        self.adapter = TypeAdapter(kind)
        self.noun = noun
        self.spelt_out = spelt_out

    def read(self, data: Any) -> Value:
        """A wrong shape raises pydantic's `ValidationError`, which says where the fault is."""
        # This comes first, so that a newer value is refused as newer and not for the fields that it has gained.
        version = Versioned.model_validate(data).version
        if version != VERSION:
            raise Refusal(f"The {self.noun} is stored as version {version}, and this Journeyman reads up to {VERSION}.")
        fields = {name: value for name, value in data.items() if name != "version"}
        return self.adapter.validate_python(fields, extra="forbid")

    def write(self, value: Value) -> Json:
        return {"version": VERSION, **self.adapter.dump_python(value, mode="json", exclude_defaults=not self.spelt_out)}
