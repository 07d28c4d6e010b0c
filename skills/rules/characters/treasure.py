"""Sharing out treasure, and the experience that gold earns.

A share and a rate of experience are both kept in hundredths, so that all the arithmetic is in whole numbers.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from campaign import limits
from campaign.errors import Refusal

WHOLE = 100


def to_hundredths(number: Decimal, field: str, most: int) -> int:
    if not number.is_finite() or not 0 <= number <= most:
        raise Refusal(f"A {field} must be from 0 to {most:,}.", field)
    if number != round(number, 2):
        raise Refusal(f"A {field} can have two decimal places at most, such as 0.25.", field)
    return int(number * WHOLE)


def from_hundredths(hundredths: int) -> Decimal:
    return Decimal(hundredths) / WHOLE


@dataclass(frozen=True)
class Division:
    """`portions` is what each character gets, by id, and `left` is what does not divide."""

    portions: Mapping[str, int]
    left: int


def divide(amount: int, shares: Mapping[str, int], unit: str = "gp", field: str = "amount") -> Division:
    """Every portion is rounded down, so equal shares always get the same. A share of 0 takes no part."""
    limits.within(amount, field, 1, limits.GOLD)
    total = sum(shares.values())
    if not total:
        raise Refusal("Give at least one character a share.", "shares")
    portions = {character: amount * share // total for character, share in shares.items() if share}
    if not any(portions.values()):
        raise Refusal(f"{amount:,} {unit} is too little to give anyone 1 {unit}.", field)
    return Division(portions, left=amount - sum(portions.values()))


def experience_for(gold: int, rate: int) -> int:
    """It is rounded towards 0. Negative gold, which was refunded after its award, gives negative experience."""
    experience = abs(gold) * rate // WHOLE
    return experience if gold >= 0 else -experience


def with_bonus(experience: int, percent: int) -> int:
    """It is rounded towards 0."""
    return experience_for(experience, WHOLE + percent)
