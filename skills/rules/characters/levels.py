"""A character with several classes may have a level in each. Their `level` is then the highest."""

import re
from collections.abc import Mapping, Sequence

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import counted, name_key

TYPED_LEVELS = re.compile(r"-?[0-9]{1,9}( ?/ ?[0-9]{1,9})*")


def classes_in(character_class: str) -> list[str]:
    by_key = {name_key(name): name.strip() for name in character_class.split("/")}
    return [name for key, name in by_key.items() if key]


def joined_classes(names: Sequence[str]) -> str:
    """Such as `Fighter/Thief`, with each class once."""
    return "/".join(classes_in("/".join(names)))


def level_numbers(typed: str) -> list[int]:
    text = limits.clean_line(typed, "level").translate(limits.MINUS_SIGNS)
    if not TYPED_LEVELS.fullmatch(text):
        raise Refusal("Type a whole number, or one for each class, such as 7/3 for a Fighter/Thief.", "level")
    return [int(part) for part in text.split("/")]


def read_levels(character_class: str, typed: str) -> tuple[int, dict[str, int]]:
    """Reads `7`, or `7/3` for a Fighter/Thief, as the highest level and the level in each class."""
    numbers = level_numbers(typed)
    levels = paired_with_classes(character_class, numbers)
    if len(numbers) > 1 and not levels:
        classes = len(classes_in(character_class))
        given = f"That is {counted(len(numbers), 'level')} for {classes} {'class' if classes == 1 else 'classes'}."
        raise Refusal(f"{given} Give one level, or one for each class, such as 7/3 for a Fighter/Thief.", "level")
    return max(numbers), levels


def paired_with_classes(character_class: str, numbers: Sequence[int]) -> dict[str, int]:
    """It is empty unless there are several classes, and a number for each."""
    classes = classes_in(character_class)
    return dict(zip(classes, numbers, strict=True)) if len(classes) == len(numbers) > 1 else {}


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
