"""Places and lights, as the rules have them. These are the rules file's own shapes, so their fields never change."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from skills.rules.checks.amounts import Amount, read_amount
from skills.rules.checks.rolls import Visibility
from skills.rules.systems.fields import ChanceText, Modifier, Name, RollNames, line, required_line, tidied_by

MOST_PLACES = 100
MOST_LIGHTS = 6
MOST_ROLLS_IN_A_PLACE = 6
LONGEST_INTERVAL = 1_000
LONGEST_TIMER = 10_000


class Step(StrEnum):
    TURN = "turn"
    DAY = "day"


@dataclass(frozen=True)
class PlaceRoll:
    """It is made on each step whose number is a multiple of `every`.

    With a `skill` it is the guide's check. With only a `chance` it is the referee's own, and with neither it is their
    saved roll of this name. If it comes up it `yields` those words, and `then` those saved rolls follow.
    """

    name: Name
    skill: Annotated[str, line("skill")] = ""
    chance: ChanceText = ""
    hazard: bool = False
    modifier: Modifier = 0
    visibility: Visibility = Visibility.SECRET
    every: Annotated[int, Field(ge=1, le=LONGEST_INTERVAL)] = 1
    yields: Annotated[str, line("result")] = ""
    then: RollNames = ()

    @property
    def is_a_saved_roll(self) -> bool:
        return not (self.skill or self.chance)


@dataclass(frozen=True)
class PlaceRule:
    """One turn in `rest_every` should be a rest. A `house` place has figures that its campaign's book does not give."""

    name: Name
    step: Step = Step.TURN
    rest_every: Annotated[int, Field(ge=2, le=LONGEST_INTERVAL)] | None = None
    rolls: Annotated[tuple[PlaceRoll, ...], Field(max_length=MOST_ROLLS_IN_A_PLACE)] = ()
    house: bool = True


def read_turns(text: str) -> Amount:
    return read_amount(text, "turns", 1, LONGEST_TIMER)


def _if_it_is_turns(text: str) -> str:
    read_turns(text)
    return text


@dataclass(frozen=True)
class LightRule:
    """A timer that takes one tap. `turns` is a number or dice."""

    name: Name
    turns: Annotated[str, required_line("turns"), tidied_by(_if_it_is_turns)]
    house: bool = True
