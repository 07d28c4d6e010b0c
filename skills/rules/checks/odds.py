"""Exact odds. They come from asking the check for its verdict, so they cannot disagree with a roll."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from itertools import accumulate

from skills.rules.checks.dice import Dice, Faces
from skills.rules.checks.verdict import Check, Outcome

Tally = Counter[Outcome | None]


@dataclass(frozen=True)
class Odds:
    success: Fraction
    tie: Fraction
    failure: Fraction


def odds_of(check: Check, their_faces: Faces | None = None) -> Odds | None:
    """There are none when there is no verdict. `their_faces` are the opponent's, if they have thrown."""
    tally: Tally = Counter()
    for theirs, their_ways in _opponent_s_ways(check, their_faces).items():
        for outcome, ways in _tally(check.dice, partial(check.verdict, theirs=theirs)).items():
            tally[outcome] += ways * their_ways
    if None in tally:
        return None
    return Odds(*(Fraction(tally[outcome], tally.total()) for outcome in Outcome))


def _opponent_s_ways(check: Check, their_faces: Faces | None) -> dict[int, int]:
    if check.opponent is None:
        return {0: 1}
    if their_faces is None:
        return dict(check.opponent.contest_dice.ways())
    return {check.opponent.contest_dice.natural(their_faces): 1}


def _tally(dice: Dice | None, verdict: Callable[[int], Outcome | None]) -> Tally:
    """Counts the ways to each outcome.

    A better natural total never has a worse outcome, so each outcome is one unbroken run of totals. Finding the end of
    each run by bisection keeps the largest dice quick.
    """
    if dice is None:
        return Counter({verdict(0): 1})
    totals, ways_below = _spread(dice)
    tally: Tally = Counter()
    start = 0
    while start < len(totals):
        outcome = verdict(totals[start])
        end = bisect_left(totals, True, lo=start, key=lambda total: verdict(total) != outcome)
        tally[outcome] += ways_below[end] - ways_below[start]
        start = end
    return tally


@lru_cache(maxsize=128)
def _spread(dice: Dice) -> tuple[list[int], list[int]]:
    """The natural totals in order, and for each place among them the ways to throw any total before it."""
    ways = dice.ways()
    totals = sorted(ways)
    return totals, [0, *accumulate(ways[total] for total in totals)]
