"""Rules that pick out years, and arithmetic that counts those years without visiting them."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from math import gcd, lcm

from campaign.errors import Refusal

MOST_TERMS = 8
LONGEST_INTERVAL = 100_000
TERM = re.compile(r"([!+]{0,2})(-?[0-9]{1,9})")


@dataclass(frozen=True)
class Tally:
    """A number for each year, as weights on classes of years: (4, 1) is the years that leave 1 when divided by 4."""

    weights: dict[tuple[int, int], int]

    @classmethod
    def every(cls, interval: int = 1, offset: int = 0) -> Tally:
        return cls({(interval, offset % interval): 1})

    def plus(self, other: Tally, times: int = 1) -> Tally:
        weights = Counter(self.weights)
        for years, weight in other.weights.items():
            weights[years] += weight * times
        return Tally({years: weight for years, weight in weights.items() if weight})

    def times(self, other: Tally) -> Tally:
        """Two classes meet in one class or none, by the Chinese remainder theorem."""
        weights: Counter[tuple[int, int]] = Counter()
        for (m, a), first in self.weights.items():
            for (n, b), second in other.weights.items():
                shared = gcd(m, n)
                if (b - a) % shared == 0:
                    steps = (b - a) // shared * pow(m // shared, -1, n // shared)
                    weights[lcm(m, n), (a + m * steps) % lcm(m, n)] += first * second
        return Tally({years: weight for years, weight in weights.items() if weight})

    def of(self, year: int) -> int:
        return sum(weight for (interval, rest), weight in self.weights.items() if year % interval == rest)

    def before(self, year: int) -> int:
        """The sum from year 0 up to `year`, which counts downward for years before 0."""
        return sum(-weight * ((rest - year) // interval) for (interval, rest), weight in self.weights.items())


@dataclass(frozen=True)
class Years:
    """A list such as `400,!100,4`. The first term that divides the year less `offset` decides.

    A plain term says yes and a `!` term no. A `+` term ignores the offset.
    """

    pattern: str = "1"
    offset: int = 0

    def tally(self) -> Tally:
        """1 for the years that the rule picks, and 0 for the rest."""
        terms = self.pattern.replace(" ", "").split(",")
        if len(terms) > MOST_TERMS:
            raise Refusal(f"The leap rule has {len(terms)} terms; the limit is {MOST_TERMS}.")
        picked, undecided = Tally({}), Tally.every()
        for term in terms:
            if not (found := TERM.fullmatch(term)):
                raise Refusal(f"“{term[:20]}” is not a leap interval. Write a number, or a list such as 400,!100,4.")
            marks, interval = found[1], int(found[2])
            if not 1 <= interval <= LONGEST_INTERVAL:
                raise Refusal(f"A leap interval must be from 1 to {LONGEST_INTERVAL:,}, not {interval}.")
            decided = undecided.times(Tally.every(interval, 0 if "+" in marks else self.offset))
            picked = picked.plus(decided, 0 if "!" in marks else 1)
            undecided = undecided.plus(decided, -1)
        return picked


EVERY_YEAR = Years()
GREGORIAN_LEAP_YEARS = "400,!100,4"
