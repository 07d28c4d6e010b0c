"""A list of the campaign file, whose rows are checked as they are read and are not kept."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any, Generic, TypeVar, get_args

from pydantic import GetCoreSchemaHandler, TypeAdapter
from pydantic_core import CoreSchema, core_schema

from skills.transfer.campaign_file.splitting import JsonRows

Row = TypeVar("Row", covariant=True)


class Rows(Generic[Row]):
    """Each pass parses the rows afresh, and raises `ValidationError` at one of the wrong shape."""

    def __init__(self, name: str, kind: type[Row], rows: JsonRows | list[Any]) -> None:
        self._name = name
        self._kind: type = kind
        self._rows = rows

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Row]:
        adapter = _adapter(self._kind)
        for index, row in enumerate(self._rows):
            # The row is checked under its list's name and its index, so that a fault says where it is.
            yield adapter.validate_python({self._name: {index: row}})[self._name][index]

    @classmethod
    def __get_pydantic_core_schema__(cls, annotation: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        (kind,) = get_args(annotation)

        def read(rows: object, field: core_schema.ValidationInfo) -> Rows[Any]:
            if not isinstance(rows, JsonRows | list):
                raise ValueError("it should be a list")
            return cls(field.field_name or "", kind, rows)

        return core_schema.with_info_plain_validator_function(read)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(dict[str, dict[int, kind]])
