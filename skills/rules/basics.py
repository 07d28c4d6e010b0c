"""Abilities, ranks and names: the words that both rule sets share."""

import re
import unicodedata
from enum import IntEnum, StrEnum

from campaign.errors import Refusal

ABILITIES = {
    "str": "Strength",
    "int": "Intelligence",
    "wis": "Wisdom",
    "dex": "Dexterity",
    "con": "Constitution",
    "cha": "Charisma",
}
NO_ABILITY = "none"


class Rank(IntEnum):
    """Simple Skills uses the first two, as untrained and trained."""

    UNSKILLED = 0
    SKILLED = 1
    EXPERT = 2
    MASTER = 3


class Outcome(StrEnum):
    SUCCESS = "success"
    TIE = "tie"
    FAILURE = "failure"


def find_ability(word: str) -> str | None:
    """The short name of an ability given short or long, in any case."""
    word = word.strip().lower()
    return next((short for short, long in ABILITIES.items() if word in (short, long.lower())), None)


def read_ability(word: str) -> str:
    """As `find_ability`, but `none` and nothing mean no ability, and any other word is refused."""
    if word.strip().lower() in ("", NO_ABILITY):
        return ""
    if not (ability := find_ability(word)):
        raise Refusal(f"“{word[:30]}” is not an ability. Use one of {', '.join(ABILITIES)}, or none.", "ability")
    return ability


def key_of(name: str) -> str:
    """What is left of a name when letter case and width, hyphens, spacing and a full stop are set aside."""
    return re.sub(r"[\s\-‐‑–]+", " ", unicodedata.normalize("NFKC", name)).strip().casefold().removesuffix(".")


def class_keys(text: str) -> list[str]:
    """The whole text, and each class of a multi-class such as `Fighter/Thief`."""
    return [key_of(part) for part in (text, *text.split("/"))]


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def listed(words: list[str] | tuple[str, ...]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
