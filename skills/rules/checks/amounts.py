"""Numbers that may be dice, such as a lantern's `1d6+18` turns, or the `2d4` in `2d4 goblins`."""

import re
from dataclasses import dataclass

from campaign import limits
from campaign.errors import Refusal
from skills.rules.checks.dice import Thrower

# No odds are counted for these, so they may be more and larger than a check's.
MOST_DICE = 100
MOST_SIDES = 1_000
MOST_THROWN_IN_A_TEXT = 10

DICE = re.compile(
    r"(?<![\w.,])(?P<count>[0-9]{0,4})d(?P<sides>[0-9]{1,4}|%)"
    r"(?: ?(?P<add>[+−-] ?[0-9]{1,6})(?![0-9]*d[0-9%]))?"
    r"(?: ?[x×*] ?(?P<times>[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,7}))?(?=[csegp]p\b|\W|$)",
    re.IGNORECASE,
)
IN_BRACKETS = r"\([^()]*\)|\[[^\[\]]*\]"
# As in `Dmg 1d4/1d4/1d6`, `HD 2d8` or `1d6 damage`.
RUN_OF_DICE = r"[0-9]*d[0-9][0-9d+/-]{0,40}"
IN_A_STAT_LINE = rf"\b(?:dmg|dam|damage|hd|hp)[.:]? ?{RUN_OF_DICE}|\b{RUN_OF_DICE} (?:dmg|damage|hp)\b"
SPARED_OR_DICE = re.compile(f"{IN_BRACKETS}|{IN_A_STAT_LINE}|{DICE.pattern}", re.IGNORECASE)


@dataclass(frozen=True)
class Amount:
    """The dice and the addition are summed, and then multiplied. A plain number is an addition with no dice."""

    count: int = 0
    sides: int = 0
    add: int = 0
    times: int = 1

    @property
    def lowest(self) -> int:
        return (self.count + self.add) * self.times

    @property
    def highest(self) -> int:
        return (self.count * self.sides + self.add) * self.times

    def throw(self, thrower: Thrower) -> int:
        return (sum(thrower(self.sides) for _ in range(self.count)) + self.add) * self.times


def read_amount(typed: str, field: str, lowest: int, highest: int) -> Amount:
    """A whole number or dice, all of whose throws lie within these bounds."""
    text = limits.clean_line(typed, field)
    if limits.THOUSANDS.fullmatch(text) or re.fullmatch("[+-]?[0-9]{1,15}", text):
        return Amount(add=limits.within(int(text.replace(",", "")), field, lowest, highest))
    found = DICE.fullmatch(text)
    if not found:
        raise Refusal(f"Give the {field} as a whole number, or as dice such as 1d6+18 or 1d6x100.", field)
    amount = _amount_of(found)
    if amount is None:
        raise Refusal(f"The {field} can be at most {MOST_DICE} dice, of 2 to {MOST_SIDES:,} sides.", field)
    if amount.lowest < lowest or amount.highest > highest:
        gives = f"{text} gives {amount.lowest:,} to {amount.highest:,}"
        raise Refusal(f"The {field} must be from {lowest:,} to {highest:,}, and {gives}.", field)
    return amount


def _amount_of(found: re.Match[str]) -> Amount | None:
    count = int(found["count"] or 1)
    sides = 100 if found["sides"] == "%" else int(found["sides"])
    if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        return None
    add = int((found["add"] or "0").translate(limits.MINUS_SIGNS).replace(" ", ""))
    return Amount(count, sides, add, int((found["times"] or "1").replace(",", "")))


def with_dice_thrown(text: str, thrower: Thrower) -> str:
    """`2d4 goblins` becomes `5 goblins (2d4)`.

    A monster's damage and hit points are left alone. So are dice in brackets, which means that no text is thrown twice.
    """
    thrown: list[str] = []

    def throw(found: re.Match[str]) -> str:
        amount = _amount_of(found) if found["sides"] else None
        if amount is None or len(thrown) >= MOST_THROWN_IN_A_TEXT:
            return found[0]
        thrown.append(found[0])
        return f"{max(amount.throw(thrower), 0):,}"

    words = SPARED_OR_DICE.sub(throw, text)
    if not thrown:
        return text
    return f"{words.removesuffix('.')} ({', '.join(thrown)})"
