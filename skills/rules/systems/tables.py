"""Table rows, which say what a class or a race has in one skill: a chance, an addition, or a rank."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from operator import itemgetter

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import name_key
from skills.rules.checks.chances import Chance
from skills.rules.checks.phrases import EXAMPLES, read_phrase
from skills.rules.systems.system import AVERAGE_SCORE, AVERAGE_SCORES

LEVEL = "level"
OWN_CHANCE_EXAMPLES = "Try 2-in-6, 35% or d20 14+."

Steps = tuple[tuple[int, str | int], ...]


class Gives(StrEnum):
    """`ADD` adds to whichever row's chance is rolled, and `HELP` to the system's own roll."""

    CHANCE = "chance"
    ADD = "add"
    RANK = "rank"
    HELP = "help"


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


def idle_additions(rows: Sequence[TableRow]) -> list[TableRow]:
    """The `add` rows that can never apply, because no row gives anyone a chance in their skill."""
    with_chances = {name_key(row.skill) for row in rows if row.gives == Gives.CHANCE}
    return [row for row in rows if row.gives == Gives.ADD and name_key(row.skill) not in with_chances]


def read_own_chance(text: str, scores: Mapping[str, int]) -> Chance:
    """Reads the chance of a row or a sheet. It must name its dice, since the system's roll plays no part in it."""
    chance = _read_own_chance(text)
    ability = chance.label.lower()
    if ability not in scores:
        return chance
    return replace(chance, number=(chance.number or 0) - AVERAGE_SCORE + scores[ability])


@lru_cache(maxsize=4096)
def _read_own_chance(text: str) -> Chance:
    """Reads it for someone of average scores. Every sheet reads the same few chances."""
    if advice := _advice_for_a_printed_cell(text):
        raise Refusal(f"“{text.strip()}” needs both dice and a number. {advice}", "chance")
    try:
        chance = read_phrase(text, AVERAGE_SCORES)
    except Refusal as refusal:
        raise Refusal(refusal.message.replace(EXAMPLES, OWN_CHANCE_EXAMPLES), "chance") from None
    if chance.dice is None or chance.number is None:
        raise Refusal(f"“{chance.text}” needs both dice and a number. {OWN_CHANCE_EXAMPLES}", "chance")
    return chance


def _advice_for_a_printed_cell(text: str) -> str:
    """Books leave the die to a table's heading, so what they print in a cell often lacks it."""
    printed = text.translate(limits.MINUS_SIGNS).replace(" ", "")
    if re.fullmatch("1-[1-6]", printed):
        return f"Say which die, as in “{printed} on d6”."
    if re.fullmatch(r"(1?[0-9]|20)\+", printed):
        return f"Say which dice, as in “d20 {printed}”."
    if re.fullmatch("[0-9]{1,3}", printed):
        return f"For a percentage, type “{printed}%”."
    return ""
