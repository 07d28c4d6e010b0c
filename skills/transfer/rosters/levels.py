"""Reads a class and a level, which people write in one cell or two, and with a level for each class."""

import re
from dataclasses import dataclass

from campaign import limits
from campaign.wording import name_key
from skills.rules import CallingNames, classes_in, paired_with_classes
from skills.transfer.rosters import cells

WORD = r"(?:level|lvl|lv|l)\.?"
NUMBER = r"[0-9]{1,3}(?:st|nd|rd|th)?"
LEVELS = rf"(?P<levels>{NUMBER}(?: ?/ ?{NUMBER})*)"
WORDED_LEVELS = rf"(?:\b{WORD} ?)?{LEVELS}(?:[ -]?{WORD})?"
NAME = r"(?P<name>[^0-9]*?[^0-9\s,:(\[–-])"
# `Level 4 Thief` and `5th-level Thief`; then `Thief 6`, `Cleric (3)` and `Fighter/Thief, level 7/6`.
LEVEL_FIRST = re.compile(rf"{WORDED_LEVELS}[ ,:–-]+{NAME}", re.IGNORECASE)
LEVEL_LAST = re.compile(rf"{NAME}[ ,:–-]*[(\[]?{WORDED_LEVELS}[)\]]?", re.IGNORECASE)
# Each class with its level after it, as in `Fighter 4 Thief 5` or `F4 / T5`.
CLASS_AND_LEVEL = re.compile(r"[ ,/&+-]*(?P<name>[^0-9/,&+]*?[^0-9\s/,&+:(\[–-])[ :(\[-]*(?P<level>[0-9]{1,3})[)\]]?")
# As in `Thief 6 (Sharper)`.
LEVEL_TITLE = re.compile(r"(?<=[0-9]) ?[(\[][^0-9()\[\]]+[)\]]$")
LEVEL_0 = re.compile(rf"nm|normal (?:man|human)|(?:0(?:th)?|zero)[ -]?{WORD}", re.IGNORECASE)


@dataclass(frozen=True)
class WrittenClass:
    """What one cell says. It may have classes, levels or both."""

    name: str
    levels: list[int]


@dataclass(frozen=True)
class ClassAndLevel:
    """`remarks` tells of each level that was written and not kept."""

    name: str
    race: str
    level: int
    levels: dict[str, int]
    remarks: list[str]


def in_cell(cell: str) -> WrittenClass:
    """A level cell holds no level, one, or one for each class. It may say which is which, as `F4 / T5` does."""
    text = cells.unless_blank(cell)
    if not text or LEVEL_0.fullmatch(text):
        return WrittenClass("", [0] if text else [])
    named = _each_with_its_level(text[: limits.NAME])
    if len(named.levels) > 1 and not any(re.fullmatch(WORD, name, re.IGNORECASE) for name in named.name.split("/")):
        return named
    written = (cells.level(part) for part in text.split("/"))
    return WrittenClass("", [level for level in written if level is not None])


def in_class(cell: str) -> WrittenClass:
    text = LEVEL_TITLE.sub("", limits.clean_line(cells.unless_blank(cell), "class"))
    if LEVEL_0.fullmatch(text):
        return WrittenClass("", [0])
    whole = _one_class(text)
    if whole.levels:
        return whole
    # Each class may have its level beside it, as in `Fighter 7/Thief 6`.
    parts = [_one_class(part.strip()) for part in text.split("/")]
    if all(part.levels for part in parts):
        return WrittenClass("/".join(part.name for part in parts), [level for part in parts for level in part.levels])
    named = _each_with_its_level(text)
    return named if named.levels else whole


def _each_with_its_level(text: str) -> WrittenClass:
    """It is empty unless that is all that the text holds."""
    found = []
    while text and (pair := CLASS_AND_LEVEL.match(text)):
        found.append(pair)
        text = text[pair.end() :]
    if text:
        return WrittenClass("", [])
    return WrittenClass("/".join(pair["name"] for pair in found), [int(pair["level"]) for pair in found])


def _one_class(text: str) -> WrittenClass:
    found = LEVEL_FIRST.fullmatch(text) or LEVEL_LAST.fullmatch(text)
    if not found:
        return WrittenClass(text, [])
    return WrittenClass(found["name"], [int(number) for number in re.findall("[0-9]+", found["levels"])])


def settle(written: WrittenClass, in_own_cell: WrittenClass, race: str, names: CallingNames) -> ClassAndLevel:
    """A level in its own cell outranks those beside the class, unless it is only the highest of them."""
    name, race = names.read(written.name or in_own_cell.name, limits.clean_line(race, "race"))
    own = _in_order_of(classes_in(name), in_own_cell, names)
    repeats_the_highest = own == [max(written.levels, default=None)]
    numbers = written.levels if repeats_the_highest else own or written.levels or [1]
    level = max(numbers)
    levels = paired_with_classes(name, numbers)
    remarks = []
    if len(numbers) > 1 and not levels:
        remarks.append(f"level {'/'.join(map(str, numbers))} is read as {level}, since it is not one for each class.")
    if written.levels and max(written.levels) != level:
        remarks.append(f"the class says level {max(written.levels)}, but the level given is {level}, which is kept.")
    return ClassAndLevel(name, race, level, levels, remarks)


def _in_order_of(classes: list[str], cell: WrittenClass, names: CallingNames) -> list[int]:
    """`T5 / F4` gives a Fighter/Thief 4 and 5. A level cell may call a class by how its name begins."""
    written = dict(zip(map(name_key, map(names.read_class, classes_in(cell.name))), cell.levels, strict=False))
    found = [[level for key, level in written.items() if name_key(each).startswith(key)] for each in classes]
    pairs_off = len(found) == len(cell.levels) and all(len(levels) == 1 for levels in found)
    return [level for (level,) in found] if pairs_off else cell.levels
