"""A character with several classes may have a level in each. Their `level` is then the highest."""

from collections.abc import Mapping

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import name_key


def classes_in(character_class: str) -> list[str]:
    by_key = {name_key(name): name.strip() for name in character_class.split("/")}
    return [name for key, name in by_key.items() if key]


def levels_by_class(character_class: str, level: int, given: Mapping[str, int]) -> tuple[int, dict[str, int]]:
    """The highest level, and the level in each class. That is empty if all are alike.

    A class that is not among those `given` is at `level`.
    """
    names = {name_key(name): name for name in classes_in(character_class)}
    levels = dict.fromkeys(names.values(), level)
    for typed, number in given.items():
        if name_key(typed) not in names:
            name = limits.clean_line(typed[: limits.NAME], "levels")
            raise Refusal(f"“{name}” is not among this character’s classes. Join classes with a slash.", "levels")
        levels[names[name_key(typed)]] = limits.within(number, "level", 0, limits.LEVEL)
    return max(levels.values(), default=level), levels if len(set(levels.values())) > 1 else {}


def levels_kept(levels: Mapping[str, int], character_class: str, level: int) -> dict[str, int]:
    """After a change of class or of the highest level: the levels that are below it, in the classes that remain."""
    remaining = set(map(name_key, classes_in(character_class)))
    highest = max(levels.values(), default=level)
    return {name: min(each, level) for name, each in levels.items() if each < highest and name_key(name) in remaining}
