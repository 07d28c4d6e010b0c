"""The six abilities, and how people name them."""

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


def find_ability(word: str) -> str | None:
    """The short name of an ability given short or long, in any case."""
    word = word.strip().lower()
    return next((short for short, long in ABILITIES.items() if word in (short, long.lower())), None)


def read_ability(word: str) -> str:
    """As `find_ability`, but `none` and nothing mean no ability, and any other word is refused."""
    if word.strip().lower() in ("", NO_ABILITY):
        return ""
    ability = find_ability(word)
    if not ability:
        raise Refusal(f"“{word[:30]}” is not an ability. Use one of {', '.join(ABILITIES)}, or none.", "ability")
    return ability
