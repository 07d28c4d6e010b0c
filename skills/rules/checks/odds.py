"""Exact odds. They come from asking the check for its verdict, so they cannot disagree with a roll."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from itertools import accumulate

from skills.rules.checks.dice import Dice, Faces
from skills.rules.checks.verdict import Check, Outcome


@dataclass(frozen=True)
class Odds:
    success: Fraction
    tie: Fraction
    failure: Fraction


def odds_of(check: Check, their_faces: Faces | None = None) -> Odds | None:
    """There are none when there is no verdict. `their_faces` are the opponent's, if they have thrown."""
    tally: Counter[Outcome | None] = Counter()
    for theirs, their_ways in _opponent_s_ways(check, their_faces).items():
        for outcome, _, ways in _runs(check.dice, partial(check.verdict, theirs=theirs)):
            tally[outcome] += ways * their_ways
    if None in tally:
        return None
    return Odds(*(Fraction(tally[outcome], tally.total()) for outcome in Outcome))


def _opponent_s_ways(check: Check, their_faces: Faces | None) -> dict[int, int]:
    if check.opponent is None:
        return {0: 1}
    dice = check.opponent.contest_dice
    if their_faces is not None:
        return {dice.natural(their_faces): 1}
    if check.opponent.alone:
        # All that matters is whether they succeed, so one total stands for every other with the same outcome.
        return {total: ways for _, total, ways in _runs(dice, check.opponent.own_check.verdict)}
    return dict(dice.ways())


def _runs(dice: Dice | None, verdict: Callable[[int], Outcome | None]) -> Iterator[tuple[Outcome | None, int, int]]:
    """Each outcome, with its first natural total and the number of ways to it.

    A better natural total never has a worse outcome, so each outcome is one unbroken run of totals. Finding the end of
    each run by bisection keeps the largest dice quick.
    """
    if dice is None:
        yield verdict(0), 0, 1
        return
    totals, ways_below = _spread(dice)
    start = 0
    while start < len(totals):
        outcome = verdict(totals[start])
        end = bisect_left(totals, True, lo=start, key=lambda total: verdict(total) != outcome)
        yield outcome, totals[start], ways_below[end] - ways_below[start]
        start = end


@lru_cache(maxsize=128)
def _spread(dice: Dice) -> tuple[list[int], list[int]]:
    """The natural totals in order, and for each place among them the ways to throw any total before it."""
    ways = dice.ways()
    totals = sorted(ways)
    return totals, [0, *accumulate(ways[total] for total in totals)]
