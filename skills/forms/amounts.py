"""Fields for gold in any coin, for dice in place of a number, and for a share."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.urls import reverse

from campaign.errors import Refusal
from campaign.forms.fields import Days, ReadBack, Text
from skills.rules import Amount, read_coins, read_days_of_work, read_price

FRACTIONS = {"1/2": ".5", "½": ".5", "half": ".5", "1/4": ".25", "¼": ".25", "3/4": ".75", "¾": ".75"}
# A whole number may stand before the fraction, as in `1½` or `1 1/2`.
MIXED_NUMBER = re.compile(r"(?:([0-9]+)(?: |(?=[½¼¾])))?(.+)")
DECIMAL = re.compile(r"[0-9]{1,9}|[0-9]{0,9}\.[0-9]{1,9}")


class Proportion(Text):
    """A number as people write a share: `2`, `0.5`, `1/2` or `1½`. A blank is 0."""

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label, **options)
        self.widget.attrs["inputmode"] = "decimal"

    def clean(self, value: Any) -> Decimal:
        # A phone's number pad may have a comma for its decimal point.
        text = re.sub(r",(?=[0-9]{1,2}$)", ".", super().clean(value).lower())
        mixed = MIXED_NUMBER.fullmatch(text)
        if mixed and mixed[2] in FRACTIONS:
            text = (mixed[1] or "") + FRACTIONS[mixed[2]]
        if text and not DECIMAL.fullmatch(text):
            raise forms.ValidationError("Type a number, such as 1 or 0.5.")
        return Decimal(text or 0)


class Gold(ReadBack):
    """Whole gold pieces, which may be typed as `3000 gp 4000 sp`."""

    def read(self, typed: str) -> int:
        return read_coins(typed).gold

    def describe(self, value: int, typed: str) -> str:
        is_plain_number = re.fullmatch("[-−+]?[0-9,]+", typed.strip())
        return "" if is_plain_number else read_coins(typed).words

    def reading_address(self) -> str:
        return reverse("gold-read")


def has_dice(typed: object) -> bool:
    return bool(re.match(r"\s*[0-9]*d[0-9%]", str(typed or ""), re.IGNORECASE))


class OrDice(ReadBack):
    """Lets a field take dice as well. They are cleaned to their text, and read back as the least and the most."""

    unit: str

    def dice_text(self, typed: str) -> str:
        raise NotImplementedError

    def read_dice(self, text: str) -> Amount:
        raise NotImplementedError

    def to_python(self, value: Any) -> Any:
        return self.dice_text(value) if has_dice(value) else super().to_python(value)

    def reading(self, typed: str) -> str:
        if not has_dice(typed):
            return super().reading(typed)
        try:
            amount = self.read_dice(self.dice_text(typed))
        except Refusal as refusal:
            return refusal.message
        return f"{amount.lowest:,} to {amount.highest:,} {self.unit}"


class Price(OrDice, Gold):
    """Such as `50`, or `1d6x100`."""

    unit = "gp"

    def dice_text(self, typed: str) -> str:
        return re.sub(r"\s*gp$", "", typed.strip(), flags=re.IGNORECASE)

    def read_dice(self, text: str) -> Amount:
        return read_price(text)

    def reading_query(self) -> dict[str, str]:
        return {"dice": "1"}


class DaysOrDice(OrDice, Days):
    """Dice, such as `1d3x7` or `1d3 weeks`, are put in days."""

    unit = "days"

    def dice_text(self, typed: str) -> str:
        in_days = re.sub(r"\s*days?$", "", typed.strip(), flags=re.IGNORECASE)
        return re.sub(r"\s*weeks?$", f"x{self.read('1 week')}", in_days, flags=re.IGNORECASE)

    def read_dice(self, text: str) -> Amount:
        return read_days_of_work(text)

    def reading_address(self) -> str:
        return self.campaign.url("days-read")
