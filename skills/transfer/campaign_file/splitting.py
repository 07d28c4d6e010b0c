"""Splits a campaign file into rows that are parsed one at a time, since parsed JSON is many times its text's size."""

import json
import re
from array import array
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic_core import to_json

from campaign import files

SPACE = re.compile(r"[ \t\r\n]*")


class JsonRows:
    """A JSON list, held as the place of each item in a file. A change to an item is kept only by assigning it back."""

    def __init__(self, utf8: bytes = b"", spans: Iterable[tuple[int, int]] = ()) -> None:
        self._utf8 = utf8
        self._starts = array("L")
        self._ends = array("L")
        for start, end in spans:
            self._starts.append(start)
            self._ends.append(end)
        # The text of each item that is not as the file has it, by index.
        self._changed: dict[int, bytes] = {}

    def __len__(self) -> int:
        return len(self._starts)

    def __iter__(self) -> Iterator[Any]:
        for index, (start, end) in enumerate(zip(self._starts, self._ends, strict=True)):
            yield _parsed(self._changed.get(index) or self._utf8[start:end])

    def __setitem__(self, index: int, row: Any) -> None:
        self._changed[index] = to_json(row)

    def append(self, row: Any) -> None:
        self[len(self)] = row
        self._starts.append(0)
        self._ends.append(0)


def split(utf8: bytes) -> dict[str, Any]:
    """The members of a JSON object, with each list as `JsonRows`. Anything but an object has no members."""
    scanner = _Scanner(utf8)
    members: dict[str, Any] = {}
    if not scanner.takes("{"):
        return members
    try:
        for _ in scanner.items_until("}"):
            name = str(scanner.value())
            scanner.expect(":")
            if scanner.takes("["):
                members[name] = JsonRows(utf8, (scanner.skip_value() for _ in scanner.items_until("]")))
            else:
                members[name] = scanner.value()
        scanner.expect_end()
    except (RecursionError, ValueError) as error:
        raise files.json_refusal(error) from None
    return members


def _parsed(text: bytes) -> Any:
    return files.json_of(text.decode())


def _refuse_constant(name: str) -> None:
    raise ValueError(f"it holds {name} in place of a number")


class _Scanner:
    """Steps over the punctuation between values, and leaves it to `json` to find where each value ends."""

    def __init__(self, utf8: bytes) -> None:
        self.utf8 = utf8
        # Latin-1 has a character for each byte, so a place in this text is the same place in the bytes.
        self.text = utf8.decode("latin-1")
        self.decoder = json.JSONDecoder(parse_constant=_refuse_constant)
        self.place = 0
        self._move_to(0)

    def takes(self, mark: str) -> bool:
        is_next = self.text.startswith(mark, self.place)
        if is_next:
            self._move_to(self.place + 1)
        return is_next

    def expect(self, mark: str) -> None:
        if not self.takes(mark):
            raise json.JSONDecodeError(f"Expecting '{mark}'", self.text, self.place)

    def expect_end(self) -> None:
        if self.place < len(self.text):
            raise json.JSONDecodeError("Extra data", self.text, self.place)

    def value(self) -> Any:
        start, end = self.skip_value()
        return _parsed(self.utf8[start:end])

    def skip_value(self) -> tuple[int, int]:
        """Returns where it starts and ends."""
        start = self.place
        _, end = self.decoder.raw_decode(self.text, start)
        self._move_to(end)
        return start, end

    def items_until(self, closing: str) -> Iterator[None]:
        """Pauses at the start of each item, for the caller to read it."""
        if self.takes(closing):
            return
        yield
        while not self.takes(closing):
            self.expect(",")
            yield

    def _move_to(self, place: int) -> None:
        space = SPACE.match(self.text, place)
        self.place = space.end() if space else place
