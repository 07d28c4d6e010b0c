"""Reads a chance as people type it or a module prints it."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import pairwise

from campaign import limits
from campaign.errors import Refusal
from skills.rules.checks.chances import Chance
from skills.rules.checks.dice import MOST_PIPS, MOST_RANK_DICE, Dice
from skills.rules.systems.abilities import find_ability

LONGEST = 100
LARGEST_NUMBER = 10_000
EXAMPLES = "Try 10+, 50%, 2-in-6, 2d6 9+ or d20 <= dex."

Scores = Mapping[str, int]
Match = re.Match[str]

SIGNS = str.maketrans({**dict.fromkeys("−–—‐‑‒", "-"), "≥": ">=", "≤": "<=", **dict.fromkeys("()[]", " ")})
SPELT_OUT = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
SPELT_NUMBER = re.compile(rf"\b({'|'.join(SPELT_OUT)})\b")
# Modules put these words round a chance, and they change nothing.
PADDING = re.compile(
    r"\b(?:(?:on |with )?a roll of|there is|(?:or )?equal to(?: or)?|or equal|chances?(?: of)?|rolls?|an?)\b"
)

KEEP = r"(?:,? ?(?:k|keep(?:ing)?(?: the)?) ?(?P<which>h|l|highest|lowest|best)? ?(?P<keep>[0-9]+))?"
DICE = rf"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%){KEEP}(?P<adds>(?: ?(?:\+ ?-|[+-]) ?[0-9]+)*)(?![0-9])"
ADDITION = re.compile(r"(\+ ?-|[+-]) ?([0-9]+)")
NUMBER = r"(?P<number>[0-9]+)"
NUMBER_OR_ABILITY = r"(?P<number>[0-9]+|[a-z]+)"
OR_MORE = r"(?: ?\+| or (?:better|more|higher|above|over|greater))"
OR_LESS = r" or (?:less|lower|under|below)"
ABOVE = r"(?P<sign>> ?=|>) ?"
BELOW = r"(?P<sign>< ?=|<) ?"
UNDER = r"(?:under|below)"
# Faces come singly, as a range such as `1-4` or `1 to 3`, or as a list such as `1, 2 or 3`.
FACES = r"(?P<faces>[0-9]+(?:(?: ?- ?| to )[0-9]+|(?:(?:, ?(?:or )?| or )[0-9]+)*))"
IN = r" ?-? ?in ?-? ?"


def read_phrase(text: str, scores: Scores, *, rolls_low: bool = False) -> Chance:
    """`scores` serve `d20 <= dex`. `rolls_low` says which way the system's own roll meets a bare number."""
    text = limits.clean_line(text, "chance", LONGEST)
    if not text:
        return Chance()
    plain = _simplified(text)
    is_bare_number = re.fullmatch(NUMBER, plain)
    chance = Chance(number=int(plain), low=rolls_low) if is_bare_number else _read(plain, scores)
    if chance.dice is None and chance.low != rolls_low:
        way = "low" if rolls_low else "high"
        raise Refusal(f"This table’s own roll is {way}. Type {chance.number} alone, or name the dice.", "chance")
    if chance.number is not None and chance.number > LARGEST_NUMBER:
        raise Refusal(f"A chance’s number can be at most {LARGEST_NUMBER:,}.", "chance")
    return replace(chance, text=text)


def read_dice(text: str) -> Dice:
    """Dice and nothing else, such as `2d6`."""
    found = re.fullmatch(DICE, _simplified(text[:LONGEST]))
    if not found:
        raise Refusal(f"“{text[:30]}” is not dice. Try d20 or 2d6.", "dice")
    if found["keep"]:
        raise Refusal("Give the dice alone here, and how many are kept beside them.", "dice")
    return _dice(found)


def _simplified(text: str) -> str:
    plain = unicodedata.normalize("NFC", text).lower().translate(SIGNS)
    plain = SPELT_NUMBER.sub(lambda word: str(SPELT_OUT.index(word[0])), plain)
    # `Equal to or less than` includes its number, as `less than` alone does not.
    plain = re.sub(r"equal to or (?:less|lower) than|(?:less|lower) than or equal to", "<=", plain)
    plain = re.sub(r"equal to or (?:greater|more|higher) than|(?:greater|more|higher) than or equal to", ">=", plain)
    plain = re.sub(r"(?:less|lower) than(?! or)", "<", plain)
    plain = re.sub(r"(?:greater|more|higher) than(?! or)", ">", plain)
    without_padding = " ".join(PADDING.sub(" ", plain).split()).removesuffix(".").rstrip()
    return without_padding or plain.strip()


def _dice(found: Match, *, low: bool = False) -> Dice:
    """Unless the phrase says which dice are kept, they are the best for a chance that is or is not `low`."""
    if found["sides"] == "66":
        raise Refusal("A d66 is a table’s die: two d6 read as tens and units. Give the chance another way.", "chance")
    sides = 100 if found["sides"] in ("%", "00") else int(found["sides"])
    add = sum(int(amount) if sign == "+" else -int(amount) for sign, amount in ADDITION.findall(found["adds"]))
    dice = Dice(int(found["count"] or 1), sides, add)
    if not found["keep"] or int(found["keep"]) == dice.count:
        return dice
    if dice.count > MOST_RANK_DICE or dice.highest > MOST_PIPS:
        raise Refusal(
            f"Keep from at most {MOST_RANK_DICE} dice, which show at most {MOST_PIPS} between them.", "chance"
        )
    keeps_lowest = low if found["which"] in (None, "best") else found["which"].startswith("l")
    try:
        return replace(dice, keep=int(found["keep"]), keeps_lowest=keeps_lowest)
    except Refusal as refusal:
        raise Refusal(refusal.message, "chance") from None


def _past(found: Match) -> int:
    """How far a phrase with `<` or `>` falls short of including its number."""
    return 1 if found.groupdict().get("sign") in ("<", ">") else 0


def _own_roll_at_least(found: Match, scores: Scores) -> Chance:
    return Chance(number=int(found["number"]) + _past(found))


def _own_roll_at_most(found: Match, scores: Scores) -> Chance:
    return Chance(number=int(found["number"]) - _past(found), low=True)


def _percentage(found: Match, scores: Scores) -> Chance:
    return Chance(dice=Dice(1, 100), number=int(found["number"]), low=True)


def _so_many_in(found: Match, scores: Scores) -> Chance:
    return Chance(dice=Dice(1, int(found["sides"])), number=int(found["number"]), low=True)


def _ratio(found: Match, scores: Scores) -> Chance:
    """Two parts that add up to 100, as in `60/40`, are a percentage."""
    if int(found["number"]) + int(found["sides"]) == 100:
        return _percentage(found, scores)
    return _so_many_in(found, scores)


def _so_many_in_a_die(found: Match, scores: Scores) -> Chance:
    return Chance(dice=_dice(found), number=int(found["number"]), low=True)


def _faces_in(found: Match, scores: Scores) -> Chance:
    return _run_of_faces(Dice(1, int(found["sides"])), found["faces"])


def _faces_on(found: Match, scores: Scores) -> Chance:
    chance = _run_of_faces(_dice(found), found["faces"])
    return replace(chance, dice=_dice(found, low=chance.low))


def _run_of_faces(dice: Dice, written: str) -> Chance:
    faces = [100 if face == "00" else int(face) for face in re.findall("[0-9]+", written)]
    is_list = "," in written or "or" in written
    if is_list and any(later != earlier + 1 for earlier, later in pairwise(faces)):
        raise Refusal(f"“{written}” is not a run of faces, so a bonus could not widen it.", "chance")
    first, last = faces[0], faces[-1]
    lowest = dice.lowest + dice.add
    highest = dice.highest + dice.add
    if not lowest <= first <= last <= highest:
        raise Refusal(f"“{written}” is not a range on {dice}, which runs from {lowest} to {highest}.", "chance")
    if first == lowest:
        return Chance(dice=dice, number=last, low=True)
    if last == highest:
        return Chance(dice=dice, number=first)
    raise Refusal(f"“{written}” must start at {lowest} or end at {highest}, so a bonus can widen it.", "chance")


def _total(found: Match, scores: Scores) -> Chance:
    return Chance(dice=_dice(found))


def _at_least(found: Match, scores: Scores) -> Chance:
    return Chance(dice=_dice(found), number=int(found["number"]) + _past(found))


def _at_most(found: Match, scores: Scores) -> Chance:
    """With no dice named, a d20 is rolled."""
    dice = _dice(found, low=True) if "sides" in found.groupdict() else Dice(1, 20)
    limit = found["number"]
    if limit.isdigit():
        return Chance(dice=dice, number=int(limit) - _past(found), low=True)
    ability = find_ability(limit)
    if not ability:
        raise Refusal(f"“{limit}” is neither a number nor an ability. {EXAMPLES}", "chance")
    if ability not in scores:
        raise Refusal(f"This character has no {ability.upper()} score. Type a number in its place.", "chance")
    return Chance(dice=dice, number=scores[ability] - _past(found), low=True, label=ability.upper())


ABILITY = r"(?P<number>[a-z]+)"
# The first pattern to match the whole phrase decides how it is read.
READERS: dict[str, Callable[[Match, Scores], Chance]] = {
    rf"{NUMBER}{OR_MORE}": _own_roll_at_least,
    rf"{NUMBER}{OR_LESS}": _own_roll_at_most,
    rf"{ABOVE}{NUMBER}": _own_roll_at_least,
    rf"{BELOW}{NUMBER}": _own_roll_at_most,
    rf"{NUMBER} ?(?:%|per ?cent)": _percentage,
    rf"{NUMBER}(?:{IN}| ?: ?| out of )(?P<sides>[0-9]+)": _so_many_in,
    rf"{NUMBER} ?/ ?(?P<sides>[0-9]+)": _ratio,
    rf"{NUMBER}{IN}(?=1?d){DICE}": _so_many_in_a_die,
    rf"{FACES}{IN}(?P<sides>[0-9]+)": _faces_in,
    rf"(?:on )?{FACES} (?:on|in) {DICE}": _faces_on,
    DICE: _total,
    rf"{DICE} {NUMBER}{OR_MORE}": _at_least,
    rf"{DICE} ?{ABOVE}{NUMBER}": _at_least,
    rf"(?:on )?{NUMBER}{OR_MORE} on {DICE}": _at_least,
    rf"{ABOVE}{NUMBER} on {DICE}": _at_least,
    rf"{DICE} ?{BELOW}{NUMBER_OR_ABILITY}": _at_most,
    rf"{DICE} {NUMBER_OR_ABILITY}{OR_LESS}": _at_most,
    rf"(?:on )?{NUMBER_OR_ABILITY}{OR_LESS} on {DICE}": _at_most,
    rf"{BELOW}{NUMBER_OR_ABILITY} on {DICE}": _at_most,
    rf"{DICE} {UNDER} {ABILITY}": _at_most,
    rf"{UNDER} {ABILITY} on {DICE}": _at_most,
    rf"(?:{UNDER} |{BELOW}){ABILITY}": _at_most,
    rf"{ABILITY} check": _at_most,
}
PATTERNS = {re.compile(pattern): reader for pattern, reader in READERS.items()}


def _read(plain: str, scores: Scores) -> Chance:
    for pattern, reader in PATTERNS.items():
        if found := pattern.fullmatch(plain):
            return reader(found, scores)
    raise Refusal(f"{_not_understood(plain)} {EXAMPLES}", "chance")


def _not_understood(plain: str) -> str:
    """Names what follows the longest beginning that would have made sense."""
    beginnings = (pattern.match(plain) for pattern in (re.compile(NUMBER), *PATTERNS))
    end = max((found.end() for found in beginnings if found), default=0)
    after = f" after “{plain[:end]}”" if end else ""
    return f"“{plain[end:].strip()}” is not understood{after}."
