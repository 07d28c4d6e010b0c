"""Chances, dice and odds in a few characters, as a sheet or a button shows them."""

import re
from fractions import Fraction

from campaign.wording import signed
from skills.rules.checks.chances import OwnSource
from skills.rules.checks.dice import Dice
from skills.rules.checks.odds import Odds
from skills.rules.checks.verdict import Check, sum_of

# An own chance's source is stored as the chance and then why, as in `1, 2, or 3 on d6, as a Dwarf`.
BEFORE_WHY = re.compile(r", (?!or |keep)(?=[a-z])")


def chance_in_short(check: Check) -> str:
    """A chance that has its own dice as a sheet shows it, with all its help counted: `41%`, `3-in-6` or `2d6 8+`."""
    dice = check.chance.dice
    assert dice and check.number is not None, "Only a chance with dice and a number has a short form."
    natural_needed = check.number - sum_of(check.additions)
    if not check.rolls_low:
        return f"{dice.with_keep} {with_minus(natural_needed)}+"
    if dice.count > 1:
        return f"{dice.with_keep} ≤ {with_minus(natural_needed)}"
    return so_many_in(max(natural_needed, 0), dice)


def why_of(own: OwnSource) -> str:
    """Such as `as a level 6 Thief`."""
    return BEFORE_WHY.split(own.words, maxsplit=1)[-1]


def dice_in_short(check: Check) -> str:
    """The dice with everything added to them, such as `d8+2`."""
    added = sum_of(check.additions)
    return (check.dice.plain if check.dice else "") + (signed(added) if added else "")


def percent(chance: Fraction) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    whole = int(chance * 100 + Fraction(1, 2))
    if 0 < chance < 1 and whole in (0, 100):
        return "over 99%" if whole else "under 1%"
    return f"{whole}%"


def odds_in_words(odds: Odds | None) -> str:
    if odds is None:
        return ""
    if odds.success == 1:
        return "cannot fail"
    success = f"{percent(odds.success)} ({odds.success})" if odds.success else "cannot succeed"
    return f"{success}, tie {percent(odds.tie)} ({odds.tie})" if odds.tie else success


def with_minus(number: int) -> str:
    return str(number).replace("-", "−")


def so_many_in(number: int, die: Dice) -> str:
    return f"{number}%" if die.sides == 100 else f"{number}-in-{die.sides}"


def roll_in_short(check: Check) -> str:
    """In the dice that it rolls, so that a modifier can be judged against it: `3-in-6`, `45%`, `d8+2` or `d20 ≤ 14`."""
    own = check.side.own_check if check.opponent else check
    if own.dice is None:
        return "no roll"
    if own.chance.dice and own.number is not None:
        return chance_in_short(own)
    if own.rolls_low and own.number is not None:
        return f"{own.side.dice.plain} ≤ {own.number}".replace("-", "−")
    return dice_in_short(own)
