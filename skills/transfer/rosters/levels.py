"""Reads a class and a level, which people write in one cell or two, and with a level for each class."""

import re
from dataclasses import dataclass

from campaign import limits
from skills.rules import paired_with_classes
from skills.transfer.rosters import cells

WORD = r"(?:level|lvl|lv|l)\.?"
NUMBER = r"[0-9]{1,3}(?:st|nd|rd|th)?"
LEVELS = rf"(?P<levels>{NUMBER}(?: ?/ ?{NUMBER})*)"
WORDED_LEVELS = rf"(?:\b{WORD} ?)?{LEVELS}(?:[ -]?{WORD})?"
NAME = r"(?P<name>[^0-9]*?[^0-9\s,:(\[–-])"
# `Level 4 Thief` and `5th-level Thief`; then `Thief 6`, `Cleric (3)` and `Fighter/Thief, level 7/6`.
LEVEL_FIRST = re.compile(rf"{WORDED_LEVELS}[ ,:–-]+{NAME}", re.IGNORECASE)
LEVEL_LAST = re.compile(rf"{NAME}[ ,:–-]*[(\[]?{WORDED_LEVELS}[)\]]?", re.IGNORECASE)


@dataclass(frozen=True)
class WrittenClass:
    name: str
    levels: list[int]


@dataclass(frozen=True)
class ClassAndLevel:
    """`remarks` tells of each level that was written and not kept."""

    name: str
    level: int
    levels: dict[str, int]
    remarks: list[str]


def in_cell(cell: str) -> list[int]:
    """A level cell holds no level, one, or one for each class."""
    if not cells.unless_blank(cell):
        return []
    written = (cells.level(part) for part in cell.split("/"))
    return [level for level in written if level is not None]


def in_class(cell: str) -> WrittenClass:
    text = limits.clean_line(cells.unless_blank(cell), "class")
    whole = _one_class(text)
    if whole.levels:
        return whole
    # Each class may have its level beside it, as in `Fighter 7/Thief 6`.
    parts = [_one_class(part.strip()) for part in text.split("/")]
    if all(part.levels for part in parts):
        return WrittenClass("/".join(part.name for part in parts), [level for part in parts for level in part.levels])
    return whole


def _one_class(text: str) -> WrittenClass:
    found = LEVEL_FIRST.fullmatch(text) or LEVEL_LAST.fullmatch(text)
    if not found:
        return WrittenClass(text, [])
    return WrittenClass(found["name"], [int(number) for number in re.findall("[0-9]+", found["levels"])])


def settle(written: WrittenClass, in_own_cell: list[int]) -> ClassAndLevel:
    """A level in its own cell outranks those beside the class, unless it is only the highest of them."""
    repeats_the_highest = in_own_cell == [max(written.levels, default=None)]
    numbers = written.levels if repeats_the_highest else in_own_cell or written.levels or [1]
    level = max(numbers)
    levels = paired_with_classes(written.name, numbers)
    remarks = []
    if len(numbers) > 1 and not levels:
        remarks.append(f"level {'/'.join(map(str, numbers))} is read as {level}, since it is not one for each class.")
    if written.levels and max(written.levels) != level:
        remarks.append(f"the class says level {max(written.levels)}, but the level given is {level}, which is kept.")
    return ClassAndLevel(written.name, level, levels, remarks)
