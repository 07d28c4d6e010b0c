"""A chance: the dice to throw, and the number to meet."""

from dataclasses import dataclass

from skills.rules.checks.dice import Dice
from skills.rules.systems.ranks import Rank


@dataclass(frozen=True)
class Term:
    """One named part of a sum, such as `+2 DEX`."""

    amount: int
    label: str


@dataclass(frozen=True)
class OwnSource:
    """Where a character's own chance came from, such as `36%, as a level 6 Thief`.

    `additions` come from the rows that add to it. It takes the bonus of `bonus_rank`, or none if that is None.
    """

    words: str
    additions: tuple[Term, ...] = ()
    bonus_rank: Rank | None = None


@dataclass(frozen=True)
class Chance:
    """With no dice it is the system's own roll, and with no number it gives a total and no verdict.

    `text` is what was typed, so it is empty for a chance that the rules looked up. `label` names the number, as a
    difficulty's word or an ability does. With `is_score`, the system rolls under the ability's score, and so does
    not add that ability's modifier. A chance that `is_fallback` stands in where the rules have no other.
    """

    text: str = ""
    dice: Dice | None = None
    number: int | None = None
    low: bool = False
    label: str = ""
    automatic: bool = False
    is_score: bool = False
    own: OwnSource | None = None
    is_fallback: bool = False


@dataclass(frozen=True)
class Certain:
    """So many of a die's best faces always succeed, and so many of its worst always fail."""

    succeeds: int = 0
    fails: int = 0
