"""Free text is always accepted, so a slip of the finger has to be pointed out before it is saved."""

from collections.abc import Iterable

from campaign.wording import name_key
from skills.rules import Roster, nearest_name

NEW_SKILL = "will be a new skill"


def if_new(name: str, known: Iterable[str], consequence: str) -> list[str]:
    """One sentence if the name is not among those known, with the nearest that is."""
    known_names = list(known)
    if not name_key(name) or name_key(name) in map(name_key, known_names):
        return []
    return [with_nearest(f"“{name.strip()}” {consequence}.", name, known_names)]


def with_nearest(sentence: str, name: str, known: Iterable[str]) -> str:
    """Adds the known name that this one may be a misspelling of."""
    nearest = nearest_name(name, known)
    return f"{sentence} Did you mean {nearest}?" if nearest and name_key(nearest) != name_key(name) else sentence


def if_new_skill(name: str, roster: Roster) -> list[str]:
    return if_new(name, _every_skill_name(roster), NEW_SKILL)


def if_misspelt_skill(name: str, roster: Roster, consequence: str = NEW_SKILL) -> list[str]:
    """One sentence if no skill has this name, but one has a name close to it."""
    known = _every_skill_name(roster)
    # "Languages (Elvish)" is close to "Languages" on purpose.
    is_speciality = roster.skill_named(name.partition("(")[0]).specialised
    if is_speciality or not nearest_name(name, known):
        return []
    return if_new(name, known, consequence)


def skill_names(roster: Roster) -> list[str]:
    return [skill.name for skill in roster.skills.values()]


def _every_skill_name(roster: Roster) -> list[str]:
    return [name for skill in roster.skills.values() for name in (skill.name, *skill.also)]
