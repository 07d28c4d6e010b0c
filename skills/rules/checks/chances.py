"""Reads a chance as people type it or a module prints it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from campaign import limits
from campaign.errors import Refusal
from skills.rules.checks.dice import Dice
from skills.rules.systems.abilities import find_ability

LONGEST = 100
LARGEST_NUMBER = 10_000
EXAMPLES = "Try 10+, 50%, 2-in-6, 2d6 9+ or d20 <= dex."

SIGNS = str.maketrans({"−": "-", "–": "-", "≥": ">=", "≤": "<="})
DICE = r"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)(?: ?(?P<sign>\+ ?-|[+-]) ?(?P<add>[0-9]+))?(?![0-9])"
AT_LEAST = r"(?P<number>[0-9]+)(?: ?\+| or (?:better|more|higher))"

TARGET = re.compile(AT_LEAST + "?")
PERCENT = re.compile(r"(?P<number>[0-9]+) ?(?:%|percent)")
ODDS = re.compile(r"(?P<number>[0-9]+) ?(?:-? ?in ?-?|:|/) ?(?P<sides>[0-9]+)")
SPAN = re.compile(rf"(?P<first>[0-9]+)(?: ?- ?(?P<last>[0-9]+))? on {DICE}")
TOTAL = re.compile(DICE)
HIGH = [re.compile(rf"{DICE} {AT_LEAST}"), re.compile(rf"{DICE} ?> ?= ?(?P<number>[0-9]+)")]
LOW = [
    re.compile(rf"{DICE} ?< ?= ?(?P<number>[0-9]+|[a-z]+)"),
    re.compile(rf"{DICE} (?P<number>[0-9]+|[a-z]+) or (?:less|lower|under)"),
]


@dataclass(frozen=True)
class Chance:
    """With no dice, the rule set's own roll. With no number, a total and no verdict."""

    text: str = ""
    dice: Dice | None = None
    number: int | None = None
    low: bool = False
    label: str = ""
    automatic: bool = False


def parse(text: str, scores: Mapping[str, int] | None = None, words: Mapping[str, int | None] | None = None) -> Chance:
    """`scores` serve `d20 <= dex`. `words` are a rule set's named difficulties; one of None needs no roll."""
    text = limits.clean_line(text, "chance", LONGEST)
    plain = text.lower().translate(SIGNS)
    if words and plain in words:
        return Chance(text, number=words[plain], label=plain.capitalize(), automatic=words[plain] is None)
    chance = _read(plain, scores or {}) if plain else Chance()
    if chance.number is not None and chance.number > LARGEST_NUMBER:
        raise Refusal(f"A chance's number can be at most {LARGEST_NUMBER:,}.", "chance")
    return replace(chance, text=text)


def _read(text: str, scores: Mapping[str, int]) -> Chance:
    if found := TARGET.fullmatch(text):
        return Chance(number=int(found["number"]))
    if found := PERCENT.fullmatch(text):
        return Chance(dice=Dice(1, 100), number=int(found["number"]), low=True)
    if found := ODDS.fullmatch(text):
        return Chance(dice=Dice(1, int(found["sides"])), number=int(found["number"]), low=True)
    if found := SPAN.fullmatch(text):
        return _span(_dice(found), int(found["first"]), int(found["last"] or found["first"]))
    if found := TOTAL.fullmatch(text):
        return Chance(dice=_dice(found))
    for pattern in HIGH:
        if found := pattern.fullmatch(text):
            return Chance(dice=_dice(found), number=int(found["number"]))
    for pattern in LOW:
        if found := pattern.fullmatch(text):
            return _at_most(_dice(found), found["number"], scores)
    raise Refusal(f"{_not_understood(text)} {EXAMPLES}", "chance")


def _dice(found: re.Match[str]) -> Dice:
    sides = 100 if found["sides"] == "%" else int(found["sides"])
    add = int(found["add"] or 0) * (1 if found["sign"] == "+" else -1)
    return Dice(int(found["count"] or 1), sides, add)


def _span(dice: Dice, first: int, last: int) -> Chance:
    lowest, highest = dice.count + dice.add, dice.highest + dice.add
    if not lowest <= first <= last <= highest:
        raise Refusal(f"“{first}-{last}” is not a range on {dice}, which runs from {lowest} to {highest}.", "chance")
    if first == lowest:
        return Chance(dice=dice, number=last, low=True)
    if last == highest:
        return Chance(dice=dice, number=first)
    raise Refusal(f"“{first}-{last}” must start at {lowest} or end at {highest}, so a bonus can widen it.", "chance")


def _at_most(dice: Dice, limit: str, scores: Mapping[str, int]) -> Chance:
    if limit.isdigit():
        return Chance(dice=dice, number=int(limit), low=True)
    if not (ability := find_ability(limit)):
        raise Refusal(f"“{limit}” is neither a number nor an ability. {EXAMPLES}", "chance")
    if ability not in scores:
        raise Refusal(f"This character has no {ability.upper()} score. Type a number in its place.", "chance")
    return Chance(dice=dice, number=scores[ability], low=True, label=ability.upper())


def _not_understood(text: str) -> str:
    """Names what follows the longest beginning that would have made sense."""
    starts = (pattern.match(text) for pattern in (TARGET, PERCENT, ODDS, SPAN, TOTAL, *HIGH, *LOW))
    end = max((found.end() for found in starts if found), default=0)
    after = f" after “{text[:end]}”" if end else ""
    return f"“{text[end:].strip()}” is not understood{after}."
