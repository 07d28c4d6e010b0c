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


def modifier_for(score: int | None, modifiers: tuple[tuple[int, int], ...]) -> int:
    """Each modifier holds from its score. A blank score adds nothing, and one below the table counts as its lowest."""
    if score is None or not modifiers:
        return 0
    reached = [modifier for from_score, modifier in modifiers if score >= from_score]
    return reached[-1] if reached else modifiers[0][1]
