"""Dice: throwing them, checking the faces of real ones, and counting the ways they fall."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from itertools import accumulate
from math import comb
from operator import sub

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import signed

MOST_DICE = 10
MOST_SIDES = 100
LARGEST_MODIFIER = 100
# A rank's dice, and any dice of which only some are kept, are held to these so that their odds are quick to count.
MOST_RANK_DICE = 6
MOST_PIPS = 200

Faces = tuple[int, ...]
# Given a die's number of sides, this returns the face that it shows.
Thrower = Callable[[int], int]


def fair_face(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def read_modifier(modifier: int) -> int:
    return limits.within(modifier, "modifier", -LARGEST_MODIFIER, LARGEST_MODIFIER)


class Edge(StrEnum):
    """The whole roll is thrown twice, and the better or the worse throw counts."""

    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"


@dataclass(frozen=True)
class Dice:
    """With `keep`, only that many dice count: the highest, or with `keeps_lowest` the lowest.

    With an `edge`, their faces are those of a first throw and then those of a second.
    """

    count: int
    sides: int
    add: int = 0
    keep: int | None = None
    keeps_lowest: bool = False
    edge: Edge | None = None
    low_is_better: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.count <= MOST_DICE:
            raise Refusal(f"A roll has from 1 to {MOST_DICE} dice, not {self.count:,}.", "chance")
        if not 2 <= self.sides <= MOST_SIDES:
            raise Refusal(f"A die has from 2 to {MOST_SIDES} sides, not {self.sides:,}.", "chance")
        if abs(self.add) > LARGEST_MODIFIER:
            raise Refusal(f"Dice can add or lose at most {LARGEST_MODIFIER}, not {abs(self.add):,}.", "chance")
        if not 1 <= self.kept <= self.count:
            raise Refusal(f"Keep from 1 to {self.count} of {self.plain}, not {self.kept:,}.", "keep")

    def __str__(self) -> str:
        return self.with_keep + (signed(self.add) if self.add else "")

    @property
    def plain(self) -> str:
        """The dice to pick up, such as `3d6`."""
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    @property
    def to_throw(self) -> str:
        """Such as `3d6`, or `d20 twice`."""
        return f"{self.plain} twice" if self.edge else self.plain

    @property
    def with_keep(self) -> str:
        """Such as `3d6 (highest 2)`, or `d20 (advantage)`."""
        remarks = []
        if self.kept < self.count:
            which = "lowest" if self.keeps_lowest else "highest"
            remarks.append(which if self.kept == 1 else f"{which} {self.kept}")
        if self.edge:
            remarks.append(self.edge)
        return f"{self.plain} ({', '.join(remarks)})" if remarks else self.plain

    def with_edge(self, edge: Edge | None, *, low_is_better: bool) -> "Dice":
        return replace(self, edge=edge, low_is_better=low_is_better) if edge else self

    @property
    def _lower_throw_counts(self) -> bool:
        return self.low_is_better == (self.edge == Edge.ADVANTAGE)

    @property
    def kept(self) -> int:
        return self.count if self.keep is None else self.keep

    @property
    def lowest(self) -> int:
        """The lowest natural total. A natural total leaves out the flat addition."""
        return self.kept

    @property
    def highest(self) -> int:
        return self.kept * self.sides

    def throw(self, thrower: Thrower = fair_face) -> Faces:
        return self.refitted((), thrower)

    def refitted(self, faces: Faces, thrower: Thrower) -> Faces:
        """Each throw keeps as many of its faces as these dice have, and any that it lacks are thrown."""
        fitted: list[int] = []
        for throw in self.throws(faces):
            fitted += throw[: self.count]
            fitted += (thrower(self.sides) for _ in range(self.count - len(throw)))
        return tuple(fitted)

    def throws(self, faces: Faces) -> list[Faces]:
        half = len(faces) // 2
        return [faces[:half], faces[half:]] if self.edge else [faces]

    def natural(self, faces: Faces) -> int:
        """The total of the dice that count."""
        return sum(faces[place] for place in self.counted(faces))

    def counted(self, faces: Faces) -> list[int]:
        """The places among these faces of the dice that count."""
        kept_by_throw = []
        for places in self.throws(tuple(range(len(faces)))):
            best_first = sorted(places, key=faces.__getitem__, reverse=not self.keeps_lowest)
            kept_by_throw.append(best_first[: self.kept])
        choose = min if self._lower_throw_counts else max
        return choose(kept_by_throw, key=lambda places: sum(faces[place] for place in places))

    def accept(self, faces: Faces, field: str = "faces") -> Faces:
        """The faces of real dice, if these dice could have shown them."""
        throws = self.throws(faces)
        faces = tuple(face for throw in throws for face in self._as_counted(throw))
        needed = self.count * len(throws)
        if len(faces) != needed:
            wanted = "one face" if needed == 1 else f"{needed} faces, one for each die"
            raise Refusal(f"This roll is {self.to_throw}: give {wanted}, not {len(faces)}.", field)
        for face in faces:
            if not 1 <= face <= self.sides:
                raise Refusal(f"A d{self.sides} shows 1 to {self.sides}, not {face}.", field)
        return faces

    def _as_counted(self, faces: Faces) -> Faces:
        """A real d10 shows 0 for 10, and a real d100 is a pair of dice: one for the tens and one for the units."""
        if self.sides == 10:
            return tuple(face or 10 for face in faces)
        if self.sides == 100 and self.count == 1 and len(faces) == 2:
            tens, units = faces
            # The tens die's `00` is read as 100 where it is typed, since alone it means that.
            if tens in range(0, 101, 10) and units in range(10):
                return (tens % 100 + units or 100,)
        return faces

    def ways(self) -> Mapping[int, int]:
        """How many ways there are to throw each natural total."""
        ways = self._ways_of_one_throw()
        return _ways_of_two_throws(ways, self._lower_throw_counts) if self.edge else ways

    def _ways_of_one_throw(self) -> Mapping[int, int]:
        if self.kept == self.count:
            return _ways_to_sum(self.count, self.sides)
        ways = _ways_to_keep_highest(self.count, self.sides, self.kept)
        if self.keeps_lowest:
            return {self.lowest + self.highest - total: number for total, number in ways.items()}
        return ways


def _ways_of_two_throws(ways: Mapping[int, int], lower_counts: bool) -> Mapping[int, int]:
    """A total counts when both throws show it, or when either does and the other is one that it prevails over."""
    both = {}
    prevailed_over = 0
    for total in sorted(ways, reverse=lower_counts):
        both[total] = ways[total] * (ways[total] + 2 * prevailed_over)
        prevailed_over += ways[total]
    return both


@lru_cache(maxsize=128)
def _ways_to_sum(count: int, sides: int) -> Mapping[int, int]:
    ways = [1]
    for _ in range(count):
        ways = _with_another_die(ways, sides)
    return dict(enumerate(ways, start=count))


def _with_another_die(ways: list[int], sides: int) -> list[int]:
    """Both lists start at the lowest total. Each new total is reached from any of the `sides` totals just below it."""
    running = list(accumulate([*ways, *[0] * (sides - 1)]))
    return list(map(sub, running, [*[0] * sides, *running]))


@lru_cache(maxsize=128)
def _ways_to_keep_highest(count: int, sides: int, keep: int) -> Mapping[int, int]:
    """Counts the throws by the face of the lowest die kept, and by how many dice show more than that."""
    ways = [0] * (keep * sides + 1)
    for face in range(1, sides + 1):
        # A die that shows more is like a smaller die, whose sides are the faces above this one.
        faces_above = sides - face
        ways_to_exceed = [1]
        for higher in range(keep if faces_above else 1):
            if higher:
                ways_to_exceed = _with_another_die(ways_to_exceed, faces_above)
            for_the_rest = comb(count, higher) * _ways_to_show_at_least(keep - higher, count - higher, face)
            for total, number in enumerate(ways_to_exceed, start=keep * face + higher):
                ways[total] += number * for_the_rest
    return dict(enumerate(ways[keep:], start=keep))


def _ways_to_show_at_least(wanted: int, dice: int, face: int) -> int:
    """The ways for `wanted` or more of the dice to show this face, and for the rest to show less."""
    return sum(comb(dice, showing) * (face - 1) ** (dice - showing) for showing in range(wanted, dice + 1))
