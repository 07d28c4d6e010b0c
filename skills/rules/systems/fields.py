"""The kinds of field that the rules have. Each says how a rules file's value for it is checked and tidied."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import AfterValidator, Field
from pydantic_core import PydanticCustomError

from campaign import limits
from campaign.errors import Refusal
from skills.rules.checks.dice import LARGEST_MODIFIER
from skills.rules.checks.phrases import LARGEST_NUMBER
from skills.rules.systems.abilities import read_ability

MOST_POINTS = 1_000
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


Name = Annotated[str, required_line("name")]
SkillName = Annotated[str, required_line("skill")]
Ability = Annotated[str, line("ability"), tidied_by(read_ability)]
# A class or a race, or nothing for everyone.
Calling = Annotated[str, line("class or race"), Field(alias="for")]
Modifier = Annotated[int, Field(ge=-LARGEST_MODIFIER, le=LARGEST_MODIFIER)]
Number = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
Level = Annotated[int, Field(ge=1, le=limits.LEVEL)]
Points = Annotated[int, Field(ge=0, le=MOST_POINTS)]
