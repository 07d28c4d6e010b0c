"""The kinds of field that the rules have. Each says how a rules file's value for it is checked and tidied."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import AfterValidator, Field
from pydantic_core import PydanticCustomError

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import name_key
from skills.rules.checks.dice import LARGEST_MODIFIER
from skills.rules.checks.phrases import LARGEST_NUMBER
from skills.rules.systems.abilities import read_ability

MOST_POINTS = 1_000
MOST_STEPS = 40
MOST_OTHER_NAMES = 20
MOST_COSTS = 50
# The rolls that can follow from one roll, by however many links.
MOST_FOLLOWING = 6
# The type of a validation error whose message is a refusal's own.
REFUSED = "refused"


def tidied_by(tidy: Callable[[Any], Any]) -> AfterValidator:
    """A refusal becomes a validation error, so that it is told with the field's place."""

    def validate(value: Any) -> Any:
        try:
            return tidy(value)
        except Refusal as refusal:
            raise PydanticCustomError(REFUSED, "{reason}", {"reason": refusal.message.removesuffix(".")}) from None

    return AfterValidator(validate)


def line(noun: str, longest: int = limits.NAME) -> AfterValidator:
    return tidied_by(lambda text: limits.clean_line(text, noun, longest))


def required_line(noun: str, longest: int = limits.NAME) -> AfterValidator:
    return tidied_by(lambda text: limits.clean_name(text, noun, longest))


def _each_once(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple({name_key(name): name for name in names}.values())


def _by_calling(costs: dict[str, int]) -> dict[str, int]:
    tidied = {limits.clean_line(who, "class or race"): points for who, points in costs.items()}
    if len(set(map(name_key, tidied))) < len(costs):
        raise Refusal("Two costs are for the same class or race.")
    return tidied


Name = Annotated[str, required_line("name")]
OtherNames = Annotated[tuple[Name, ...], Field(max_length=MOST_OTHER_NAMES), tidied_by(_each_once)]
RollNames = Annotated[tuple[Name, ...], Field(max_length=MOST_FOLLOWING)]
SkillName = Annotated[str, required_line("skill")]
ChanceText = Annotated[str, line("chance")]
Ability = Annotated[str, line("ability"), tidied_by(read_ability)]
# A class or a race, or nothing for everyone.
Calling = Annotated[str, line("class or race"), Field(alias="for")]
Modifier = Annotated[int, Field(ge=-LARGEST_MODIFIER, le=LARGEST_MODIFIER)]
Number = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
Level = Annotated[int, Field(ge=1, le=limits.LEVEL)]
Points = Annotated[int, Field(ge=0, le=MOST_POINTS)]


Costs = Annotated[
    dict[str, Annotated[int, Field(ge=1, le=MOST_POINTS)]], Field(max_length=MOST_COSTS), tidied_by(_by_calling)
]
# Each modifier holds from its score up to the next.
ModifiersByScore = Annotated[dict[str, Modifier], Field(max_length=MOST_STEPS)]
