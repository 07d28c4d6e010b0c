"""Free text is always accepted, so a slip of the finger has to be pointed out before it is saved."""

from collections.abc import Iterable
from difflib import get_close_matches

from campaign.wording import name_key
from skills.rules import Roster


def if_new(name: str, known: Iterable[str], consequence: str) -> list[str]:
    """One sentence if the name is not among those known, with the nearest that is."""
    by_key = {name_key(each): each for each in known}
    if not name_key(name) or name_key(name) in by_key:
        return []
    sentence = f"“{name.strip()}” {consequence}."
    nearest = _nearest(name, by_key.values())
    return [f"{sentence} Did you mean {nearest}?" if nearest else sentence]


def if_misspelt_skill(name: str, roster: Roster) -> list[str]:
    """One sentence if the name would make a new skill, and is close to one that there is."""
    known = [skill.name for skill in roster.skills.values()]
    # "Languages (Elvish)" is close to "Languages" on purpose.
    is_speciality = roster.skill_named(name.partition("(")[0]).specialised
    if is_speciality or not _nearest(name, known):
        return []
    return if_new(name, known, "will be a new skill")


def _nearest(name: str, known: Iterable[str]) -> str:
    by_key = {name_key(each): each for each in known}
    near = get_close_matches(name_key(name)[:100], by_key, n=1, cutoff=0.7)
    return by_key[near[0]] if near else ""
