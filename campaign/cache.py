"""What each process remembers: parties, parts of pages, and the newest of the log.

One rule says when a value is stale: it is kept with the version it was made from, and is made afresh when asked for
under any other. A campaign's versions are its `stamp` and its `revision`. Each write draws new ones at random, so a
write that is rolled back leaves nothing that can be asked for again. While a write is under way they are blank, and
nothing is kept under a blank version.
"""

import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from campaign import limits

Value = TypeVar("Value")

MOST_BYTES = 34 * limits.MEGABYTE
MOST_FLEETING_BYTES = 2 * limits.MEGABYTE
# Roughly what a slot and its key take, besides the value.
SLOT_BYTES = 500
# Roughly what one line of the log takes, and what a whole entry does with all that is made from it.
LINE_BYTES = 1_200
ENTRY_BYTES = 4_000


@dataclass(slots=True)
class _Slot:
    version: object = None
    value: Any = None
    size: int = 0
    # Pages that refresh together take turns here, so that only the first does the work.
    turn: threading.Lock = field(default_factory=threading.Lock)


class Cache:
    """When it is full, it drops the values that have gone unused the longest. One too large for it is not kept."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        self.size = 0
        self._slots: OrderedDict[Hashable, _Slot] = OrderedDict()
        self._lock = threading.Lock()

    def get(
        self,
        key: Hashable,
        version: object,
        make: Callable[[], Value],
        weigh: Callable[[Value], int] = sys.getsizeof,
    ) -> Value:
        """The value under this key, made if need be. `weigh` estimates its size in bytes."""
        if not version:
            return make()
        slot = self._slot(key)
        with slot.turn:
            if slot.version != version:
                slot.value = make()
                slot.version = version
                self._resize(key, slot, SLOT_BYTES + weigh(slot.value))
            return cast(Value, slot.value)

    def _slot(self, key: Hashable) -> _Slot:
        with self._lock:
            if key not in self._slots:
                self._slots[key] = _Slot()
            self._slots.move_to_end(key)
            return self._slots[key]

    def _resize(self, key: Hashable, slot: _Slot, size: int) -> None:
        with self._lock:
            dropped_meanwhile = self._slots.get(key) is not slot
            if dropped_meanwhile:
                return
            if size > self.most_bytes:
                self.size -= self._slots.pop(key).size
                return
            self.size += size - slot.size
            slot.size = size
            while self.size > self.most_bytes:
                _, oldest = self._slots.popitem(last=False)
                self.size -= oldest.size


cache = Cache(MOST_BYTES)
# For values that the next roll makes stale. The pages that refresh after one roll share them, and kept among the rest
# they would crowd out what a table's next roll can use.
fleeting = Cache(MOST_FLEETING_BYTES)
