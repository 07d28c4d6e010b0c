"""Short lists that are typed into one field: a skill's costs, and a roll's modifiers by score."""

import re
from collections.abc import Iterator, Mapping

from django import forms

from campaign import limits
from campaign.wording import name_key, signed
from skills.rules import spans

EVERYONE = ("everyone", "everyone else")
COST = re.compile(r"(?P<who>.*[: ])?(?P<points>[0-9]{1,9})")
SCORES = r"(?P<first>[0-9]{1,3})(?: ?- ?(?P<last>[0-9]{1,3})|\+)?"
MODIFIER = re.compile(rf"{SCORES} ?: ?(?P<modifier>[+-]?[0-9]{{1,9}})")


def read_costs(text: str) -> dict[str, int]:
    """Reads `2, Cleric 1`. The points that have no name are everyone's."""
    costs: dict[str, int] = {}
    for part in _parts(text):
        found = COST.fullmatch(part)
        if not found:
            raise forms.ValidationError(f"“{part[:40]}” is not a cost. End each with its points, as in “2, Cleric 1”.")
        who = (found["who"] or "").strip(": ")
        who = "" if name_key(who) in EVERYONE else who
        if who in costs:
            raise forms.ValidationError(f"Two costs are for {who[:40] or 'everyone'}.")
        costs[who] = int(found["points"])
    return costs


def write_costs(costs: Mapping[str, int]) -> str:
    return ", ".join(f"{who} {points}".strip() for who, points in sorted(costs.items()))


def read_modifiers(text: str) -> dict[str, int]:
    """Reads `3: -2, 4-8: -1, 13-17: +1`. A lone score holds up to the next, and a gap after a range adds nothing."""
    bands = sorted(map(_band, _parts(text.translate(limits.MINUS_SIGNS))), key=lambda band: band[0])
    modifiers = {}
    for place, (first, last, modifier) in enumerate(bands, start=1):
        modifiers[str(first)] = modifier
        if place == len(bands):
            break
        following = bands[place][0]
        if following <= (last or first):
            raise forms.ValidationError(f"A score of {following} has two modifiers.")
        if last and last + 1 < following:
            modifiers[str(last + 1)] = 0
    return modifiers


def write_modifiers(modifiers: Mapping[str, int]) -> str:
    steps = sorted((int(score), amount) for score, amount in modifiers.items())
    scores = spans([score for score, _ in steps])
    amounts = [signed(amount) if amount else "0" for _, amount in steps]
    return ", ".join(f"{span}: {amount}" for span, amount in zip(scores, amounts, strict=True))


def _band(part: str) -> tuple[int, int | None, int]:
    """The first score, the last if one is given, and their modifier."""
    found = MODIFIER.fullmatch(part)
    if not found or int(found["last"] or found["first"]) < int(found["first"]):
        raise forms.ValidationError(f"“{part[:40]}” is not understood. Type scores and a modifier, as in “13-17: +1”.")
    return int(found["first"]), int(found["last"]) if found["last"] else None, int(found["modifier"])


def _parts(text: str) -> Iterator[str]:
    for part in re.split(r"[,;\n]", text):
        if part.strip():
            yield " ".join(part.split())


def read_thresholds(typed: str) -> list[int]:
    """Reads `0, 2,000, 4,000` or `2000 4000`. A list that leaves out level 1's 0 is given it."""
    number = r"[1-9][0-9]{0,2}(?:,[0-9]{3}){1,3}(?![0-9])|[0-9]{1,12}"
    if re.sub(rf"{number}|[\s,;]", "", typed):
        raise forms.ValidationError("Type a whole number for each level, such as 0, 2000, 4000.")
    thresholds = [int(each.replace(",", "")) for each in re.findall(number, typed)]
    return [0, *thresholds] if thresholds and thresholds[0] else thresholds
