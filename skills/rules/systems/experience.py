"""What the rules say of experience and levels. These are the rules file's own shapes, so their fields never change."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from campaign import limits
from campaign.errors import Refusal
from skills.rules.checks.amounts import Amount, read_amount
from skills.rules.systems.fields import required_line, tidied_by

DEAREST_LEVEL = limits.GOLD // (limits.LEVEL + 1)


class EarnedBy(StrEnum):
    """When gold earns experience, if the campaign has a rate for it."""

    SPENDING = "spending"
    TREASURE = "treasure"


def _rising_from_nothing(thresholds: tuple[int, ...]) -> tuple[int, ...]:
    if thresholds and thresholds[0]:
        raise Refusal("The list begins at level 1, which takes 0.")
    for level, (lower, higher) in enumerate(pairwise(thresholds), start=2):
        if higher <= lower:
            raise Refusal(f"Level {level} must take more than level {level - 1}’s {lower:,}, not {higher:,}.")
    return thresholds


# The experience that levels 1, 2, 3 and so on take.
Thresholds = Annotated[
    tuple[Annotated[int, Field(ge=0, le=limits.EXPERIENCE)], ...],
    Field(max_length=limits.LEVEL),
    tidied_by(_rising_from_nothing),
]


def read_days_of_work(text: str) -> Amount:
    return read_amount(text, "days", 1, limits.COURSE_DAYS)


def _if_it_is_days(text: str) -> str:
    read_days_of_work(text)
    return text


@dataclass(frozen=True)
class LevelTraining:
    """The usual project for gaining a level. `days` is a number or dice."""

    days: Annotated[str, required_line("days"), tidied_by(_if_it_is_days)]
    price: Annotated[int, Field(ge=0, le=DEAREST_LEVEL)] = 0
    price_per_level: Annotated[int, Field(ge=0, le=DEAREST_LEVEL)] = 0

    def price_from(self, level: int) -> int:
        """`level` is the one that the character has now."""
        return self.price + self.price_per_level * max(level, 1)
