"""The slowest odds that a rules file can ask for, worked out in this process with nothing remembered."""

import statistics
from collections.abc import AsyncIterator, Callable, Iterator
from functools import partial
from time import perf_counter

from benchmarks.measures import Row
from skills.rules import MOST_RANKS, System, odds_table, read_system
from skills.rules.checks import dice, odds
from skills.rules.checks.dice import MOST_PIPS, MOST_RANK_DICE
from skills.rules.systems.file_format import shape
from skills.rules.systems.odds_table import MOST_DIFFICULTIES_SHOWN

ROUNDS = 5
MOST_MILLISECONDS = 50
CACHES = (dice._ways_to_sum, dice._ways_to_keep_highest, odds._spread, odds_table)


async def slowest_odds() -> AsyncIterator[Row]:
    """A contest has the most outcomes to count, and a table of odds has the most dice."""
    times = {}
    for system in _largest_systems():
        largest = system.ranks[0].dice
        times[f"a contest on {largest}"] = _from_cold(partial(_contest_odds, system))
        times[f"a table of {MOST_RANKS} ranks on {largest}"] = _from_cold(partial(odds_table, system))
    slowest = max(times, key=times.__getitem__)
    measured = f"{times[slowest]:.1f} ms, for {slowest}"
    is_met = times[slowest] < MOST_MILLISECONDS
    yield "The slowest odds of any system, from cold", measured, f"{MOST_MILLISECONDS} ms", is_met


def _largest_systems() -> Iterator[System]:
    """One for each number of dice thrown and kept. Every rank has a different die, so that none shares any work."""
    for count in range(1, MOST_RANK_DICE + 1):
        most_sides = min(dice.MOST_SIDES, MOST_PIPS // count)
        sizes = [sides for sides in range(most_sides, 1, -1) if sides != 66][:MOST_RANKS]
        for keep in range(1, count + 1):
            middle = keep * most_sides // 2
            file = {
                "format": shape.FORMAT,
                "version": shape.VERSION,
                "title": "The largest",
                "target": middle,
                "difficulties": {f"grade {step}": middle + step for step in range(MOST_DIFFICULTIES_SHOWN)},
                "naturals": "both",
                "top_face": True,
                "ranks": [{"name": f"rank {sides}", "dice": f"{count}d{sides}", "keep": keep} for sides in sizes],
            }
            yield read_system(file)


def _contest_odds(system: System) -> object:
    return odds.odds_of(system.contest(system.side("Wren", 0), system.side("Guard", 1)))


def _from_cold(work: Callable[[], object]) -> float:
    """The median, in milliseconds."""
    times = []
    for _ in range(ROUNDS):
        for cache in CACHES:
            cache.cache_clear()
        start = perf_counter()
        work()
        times.append(1_000 * (perf_counter() - start))
    return statistics.median(times)
