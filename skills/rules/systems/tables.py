"""Table rows, which say what a class or a race has in one skill: a chance, an addition to one, or a rank."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from operator import itemgetter

from campaign.errors import Refusal
from skills.rules.checks.chances import Chance
from skills.rules.checks.phrases import read_phrase
from skills.rules.systems.abilities import ABILITIES
from skills.rules.systems.system import AVERAGE_SCORE

LEVEL = "level"

Steps = tuple[tuple[int, str | int], ...]


class Gives(StrEnum):
    CHANCE = "chance"
    ADD = "add"
    RANK = "rank"


@dataclass(frozen=True)
class TableRow:
    """`skill` is a name. `who` is a class or a race, or empty for everyone. `by` is `level` or an ability.

    Each step holds from its level or score up to the next, in rising order. Its value is a chance as text, a number
    to add, or a rank.
    """

    skill: str
    who: str
    by: str
    gives: Gives
    steps: Steps

    def measure(self, level: int, scores: Mapping[str, int]) -> int:
        """The level or the score that this row goes by."""
        return level if self.by == LEVEL else scores.get(self.by, AVERAGE_SCORE)

    def value_at(self, measure: int) -> str | int | None:
        """Below its first step, a row gives nothing."""
        reached = bisect_right(self.steps, measure, key=itemgetter(0))
        return self.steps[reached - 1][1] if reached else None


def read_own_chance(text: str, scores: Mapping[str, int]) -> Chance:
    """Reads the chance of a row or a sheet. It must name its dice, since the system's roll plays no part in it."""
    chance = _read_own_chance(text)
    ability = chance.label.lower()
    return replace(chance, number=scores[ability]) if ability in scores else chance


@lru_cache(maxsize=4096)
def _read_own_chance(text: str) -> Chance:
    """Reads it for someone of average scores. Every sheet reads the same few chances."""
    chance = read_phrase(text, dict.fromkeys(ABILITIES, AVERAGE_SCORE))
    if chance.dice is None or chance.number is None:
        raise Refusal(f"“{chance.text}” needs both dice and a number, as in 2-in-6, 35% or d20 14+.", "chance")
    return chance
