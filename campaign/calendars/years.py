"""Rules that pick out years, and arithmetic that counts those years without visiting them."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from math import gcd, lcm
from typing import NamedTuple

from campaign.errors import Refusal

MOST_TERMS = 8
LONGEST_INTERVAL = 100_000
TERM = re.compile(r"(?P<marks>[!+]{0,2})(?P<interval>-?[0-9]{1,9})")


class YearCycle(NamedTuple):
    """The years that leave `remainder` when divided by `interval`."""

    interval: int
    remainder: int

    def includes(self, year: int) -> bool:
        return year % self.interval == self.remainder

    def count_before(self, year: int) -> int:
        """How many of these years lie from year 0 up to `year`. The count is negative for a year before 0."""
        return -((self.remainder - year) // self.interval)

    def overlap(self, other: YearCycle) -> YearCycle | None:
        """The years in both cycles. By the Chinese remainder theorem they form one cycle, or there are none."""
        common_factor = gcd(self.interval, other.interval)
        distance = other.remainder - self.remainder
        if distance % common_factor:
            return None
        inverse = pow(self.interval // common_factor, -1, other.interval // common_factor)
        steps = distance // common_factor * inverse
        interval = lcm(self.interval, other.interval)
        return YearCycle(interval, (self.remainder + self.interval * steps) % interval)


@dataclass(frozen=True)
class YearlyAmount:
    """A number that varies from year to year, such as the year's length, held as a sum over cycles.

    The length of a Julian year is 365 in every year, plus 1 in every fourth.
    """

    cycles: dict[YearCycle, int]

    @classmethod
    def zero(cls) -> YearlyAmount:
        return cls({})

    @classmethod
    def one_every(cls, interval: int, offset: int = 0) -> YearlyAmount:
        return cls({YearCycle(interval, offset % interval): 1})

    @classmethod
    def _without_zeros(cls, cycles: Counter[YearCycle]) -> YearlyAmount:
        return cls({cycle: amount for cycle, amount in cycles.items() if amount})

    def plus(self, other: YearlyAmount, *, times: int = 1) -> YearlyAmount:
        cycles = Counter(self.cycles)
        for cycle, amount in other.cycles.items():
            cycles[cycle] += amount * times
        return self._without_zeros(cycles)

    def minus(self, other: YearlyAmount) -> YearlyAmount:
        return self.plus(other, times=-1)

    def times(self, other: YearlyAmount) -> YearlyAmount:
        cycles: Counter[YearCycle] = Counter()
        for cycle, amount in self.cycles.items():
            for other_cycle, other_amount in other.cycles.items():
                overlap = cycle.overlap(other_cycle)
                if overlap:
                    cycles[overlap] += amount * other_amount
        return self._without_zeros(cycles)

    def in_year(self, year: int) -> int:
        return sum(amount for cycle, amount in self.cycles.items() if cycle.includes(year))

    def total_before(self, year: int) -> int:
        """The sum from year 0 up to `year`. It is negative for a year before 0."""
        return sum(amount * cycle.count_before(year) for cycle, amount in self.cycles.items())

    @property
    def average(self) -> float:
        return sum(amount / cycle.interval for cycle, amount in self.cycles.items())

    @property
    def greatest_drift(self) -> int:
        """A bound on how far `total_before` can differ from the average times the year."""
        return sum(abs(amount) for amount in self.cycles.values())


@dataclass(frozen=True)
class YearRule:
    """Picks out years by a list of terms, such as `400,!100,4`.

    `offset` is taken from the year, and the first term that divides the result decides: a plain term picks the year,
    and a term marked `!` passes it over. A term marked `+` ignores the offset.
    """

    pattern: str = "1"
    offset: int = 0

    @property
    def is_every_year(self) -> bool:
        return self.pattern == "1"

    def terms(self) -> list[tuple[str, int]]:
        """The marks and the interval of each term. A pattern that cannot be read is refused."""
        terms = self.pattern.replace(" ", "").split(",")
        if len(terms) > MOST_TERMS:
            raise Refusal(f"The leap rule has {len(terms)} terms; the limit is {MOST_TERMS}.")
        return [_read_term(term) for term in terms]

    def occurrences(self) -> YearlyAmount:
        """1 in the years that the rule picks, and 0 in the rest. A pattern that cannot be read is refused."""
        picked = YearlyAmount.zero()
        undecided = YearlyAmount.one_every(1)
        for marks, interval in self.terms():
            offset = 0 if "+" in marks else self.offset
            decided = undecided.times(YearlyAmount.one_every(interval, offset))
            undecided = undecided.minus(decided)
            if "!" not in marks:
                picked = picked.plus(decided)
        return picked


def _read_term(term: str) -> tuple[str, int]:
    match = TERM.fullmatch(term)
    if not match:
        raise Refusal(f"“{term[:20]}” is not a leap interval. Write a number, or a list such as 400,!100,4.")
    interval = int(match["interval"])
    if not 1 <= interval <= LONGEST_INTERVAL:
        raise Refusal(f"A leap interval must be from 1 to {LONGEST_INTERVAL:,}, not {interval}.")
    return match["marks"], interval


EVERY_YEAR = YearRule()
GREGORIAN_LEAP_YEARS = "400,!100,4"
