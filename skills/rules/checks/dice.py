"""Dice: throwing them, checking the faces of real ones, and counting the ways they fall."""

import secrets
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from campaign.errors import Refusal
from campaign.wording import signed

MOST_DICE = 10
MOST_SIDES = 100
LARGEST_MODIFIER = 100

Faces = tuple[int, ...]
Thrower = Callable[[int], int]


def fair_face(sides: int) -> int:
    return secrets.randbelow(sides) + 1


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    add: int = 0

    def __post_init__(self) -> None:
        if not 1 <= self.count <= MOST_DICE:
            raise Refusal(f"A roll has from 1 to {MOST_DICE} dice, not {self.count:,}.", "chance")
        if not 2 <= self.sides <= MOST_SIDES:
            raise Refusal(f"A die has from 2 to {MOST_SIDES} sides, not {self.sides:,}.", "chance")
        if abs(self.add) > LARGEST_MODIFIER:
            raise Refusal(f"Dice can add or lose at most {LARGEST_MODIFIER}, not {abs(self.add):,}.", "chance")

    def __str__(self) -> str:
        return self.plain + (signed(self.add) if self.add else "")

    @property
    def plain(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    @property
    def highest(self) -> int:
        """The best natural total, without the flat addition."""
        return self.count * self.sides

    def throw(self, thrower: Thrower = fair_face) -> Faces:
        return tuple(thrower(self.sides) for _ in range(self.count))

    def accept(self, faces: Faces, field: str = "faces") -> Faces:
        """The faces of real dice, if these dice could have shown them."""
        if len(faces) != self.count:
            wanted = "one face" if self.count == 1 else f"{self.count} faces, one for each die"
            raise Refusal(f"This roll is {self.plain}: give {wanted}, not {len(faces)}.", field)
        for face in faces:
            if not 1 <= face <= self.sides:
                raise Refusal(f"A d{self.sides} shows 1 to {self.sides}, not {face}.", field)
        return faces

    def ways(self) -> Mapping[int, int]:
        """How many ways there are to throw each natural total."""
        return _ways(self.count, self.sides)


@lru_cache(maxsize=64)
def _ways(count: int, sides: int) -> Mapping[int, int]:
    if count == 0:
        return {0: 1}
    ways: Counter[int] = Counter()
    for total, number in _ways(count - 1, sides).items():
        for face in range(1, sides + 1):
            ways[total + face] += number
    return ways
