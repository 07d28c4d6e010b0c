"""Real dice and modifiers, as they are typed into the roller, beside a called check or in an amendment."""

import re
from typing import Any

from django import forms
from django.http import QueryDict

from campaign import limits
from campaign.errors import Refusal
from campaign.forms.base import Form
from campaign.forms.fields import Number
from skills.rules import Dice, Faces

SEPARATORS = re.compile(r"\band\b|[,.;+/&]")
FACE = re.compile("[0-9]{1,4}")
# Percentile dice show 100 as zeros.
HUNDRED = ("00", "000")
PERCENT_SIGN = re.compile(r"(?<=[0-9]) ?%$")


class Modifier(Number):
    """Modules print a modifier to a percentage as `+10%`, which is 10."""

    def to_python(self, value: Any) -> int | None:
        return super().to_python(None if value is None else PERCENT_SIGN.sub("", str(value).strip()))


def must_suit_the_dice(modifier: forms.BoundField, dice: Dice | None, whose: str = "This roll") -> None:
    """A modifier that is typed as a percentage would be ten times too much on any other dice."""
    typed = str(modifier.data or "").strip()
    if typed.endswith("%") and dice and (dice.count, dice.sides) != (1, 100):
        advice = "Give the modifier in pips, such as −1, or tap a difficulty."
        raise Refusal(f"{whose} is on {dice.plain}, where {typed[:20]} means nothing. {advice}", modifier.name)


class RealDice(forms.Field):
    """The faces showing, such as `4 5`, `4,5` or `4+5`. Left blank, it is `None` and the server rolls."""

    def __init__(self) -> None:
        super().__init__(label="Real dice", required=False)

    def to_python(self, value: Any) -> Faces | None:
        try:
            words = SEPARATORS.sub(" ", limits.clean_line(value or "", "faces")).split()
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        for word in words:
            if not FACE.fullmatch(word):
                raise forms.ValidationError(
                    f"“{word}” is not a die’s face. Type the numbers showing, such as 4 or 4,5."
                )
        return tuple(100 if word in HUNDRED else int(word) for word in words) or None


class AnswerForm(Form):
    """One waiting row of a call. Its prefix is the id of that character's part in the call."""

    faces = RealDice()

    def real_dice(self) -> Faces | None:
        if not self.is_valid():
            raise Refusal(str(self.errors["faces"][0]), "faces")
        faces: Faces | None = self.cleaned_data["faces"]
        return faces


def real_dice_by_call(data: QueryDict) -> dict[str, Faces]:
    """The dice typed in every waiting row that was sent."""
    calls = [name.removesuffix("-faces") for name in data if name.endswith("-faces")]
    typed = {call: AnswerForm(data, prefix=call).real_dice() for call in calls}
    return {call: faces for call, faces in typed.items() if faces}
