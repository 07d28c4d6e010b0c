"""The slowest odds that a rules file can ask for, worked out in this process with nothing remembered."""

import statistics
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import replace
from functools import partial
from time import process_time

from benchmarks.measures import Row
from skills.rules import MOST_RANKS, PRESETS, Check, Edge, System, odds_table, read_system
from skills.rules.checks import dice, odds
from skills.rules.checks.dice import MOST_PIPS, MOST_RANK_DICE
from skills.rules.checks.verdict import Alone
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
        times[f"a contest on {largest} with an edge on both sides"] = _from_cold(
            partial(_contest_odds, system, Edge.ADVANTAGE)
        )
        times[f"a table of {MOST_RANKS} ranks on {largest}"] = _from_cold(partial(odds_table, system))
    for typed in _largest_chances():
        times[f"{typed} with advantage"] = _from_cold(partial(_typed_odds, typed))
        times[f"a contest of own chances of {typed}"] = _from_cold(partial(_own_chance_contest_odds, typed))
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


def _largest_chances() -> Iterator[str]:
    """The most dice that can be typed, and the largest for each number of dice of which all but one are kept."""
    yield f"{dice.MOST_DICE}d{dice.MOST_SIDES} {dice.MOST_DICE * dice.MOST_SIDES // 2}+"
    for count in range(2, MOST_RANK_DICE + 1):
        sides = MOST_PIPS // count
        # A d66 is refused, since it is a table's die.
        yield f"{count}d{65 if sides == 66 else sides} keep {count - 1} {MOST_PIPS // 3}+"


def _contest_odds(system: System, edge: Edge | None = None) -> object:
    ours, theirs = (replace(system.side("Wren", rank), edge=edge) for rank in (0, 1))
    return odds.odds_of(system.contest(ours, theirs))


def _typed_check(typed: str, edge: Edge) -> Check:
    system = PRESETS["middle-road"].rules.system
    return system.check(replace(system.side("Wren", 0), edge=edge), system.read_chance(typed, {}))


def _typed_odds(typed: str) -> object:
    return odds.odds_of(_typed_check(typed, Edge.ADVANTAGE))


def _own_chance_contest_odds(typed: str) -> object:
    """The sides have opposite edges, so that they share less work."""
    checks = (_typed_check(typed, edge) for edge in Edge)
    ours, theirs = (replace(check.side, alone=Alone.of(check)) for check in checks)
    return odds.odds_of(Check(ours, opponent=theirs))


def _from_cold(work: Callable[[], object]) -> float:
    """The median, in milliseconds of processor time."""
    times = []
    for _ in range(ROUNDS):
        for cache in CACHES:
            cache.cache_clear()
        start = process_time()
        work()
        times.append(1_000 * (process_time() - start))
    return statistics.median(times)
