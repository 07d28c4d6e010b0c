"""Finds a roster's row of headers, and what each column means."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from campaign import limits
from skills.rules import ABILITIES
from skills.transfer.rosters.reading import Row

# Where a sheet has two headers for one thing, the earlier here is read.
HEADERS = {
    "name": ("character name", "pc name", "character", "pc", "name"),
    "class": (
        "class",
        "character class",
        "class level",
        "class and level",
        "class lvl",
        "classes",
        "class es",
        "race class",
        "race and class",
    ),
    "race": ("race", "ancestry", "kindred", "species"),
    "group": ("group",),
    "level": ("level", "lvl", "lv", "levels", "level s"),
    **{short: (short, long.lower()) for short, long in ABILITIES.items()},
    "background": ("background", "secondary skill", "role"),
    "gold": ("gold", "gp", "gold gp", "gold pieces", "coins", "money"),
    "skills": ("skills",),
    "chances": ("own chances", "chances"),
    "points left": ("points left", "picks left"),
    "xp": ("xp", "experience", "exp", "experience points", "current xp", "total xp"),
    "xp bonus": ("xp bonus", "experience bonus"),
    "next level": ("next level xp", "xp for next level", "next level"),
    "hidden": ("hidden",),
    "notes": ("notes", "note"),
    "player": ("player", "player name", "played by"),
}
MEANINGS = {header: meaning for meaning, headers in HEADERS.items() for header in headers}
# These head no column that is read, but give away a character sheet that is laid out as a form.
OTHER_LABELS = {"alignment", "hit points", "hp", "armor class", "armour class", "ac"}
HEADER_WITHIN = 30
MOST_COLUMNS = 1_000


@dataclass(frozen=True)
class Header:
    """`row` counts from 1, and `columns` gives the place of each thing that is read."""

    row: int
    titles: list[str]
    columns: dict[str, int]

    @property
    def could_be_labels(self) -> bool:
        """In a form, a value follows each label, so no two labels stand side by side."""
        places = set(self.columns.values())
        return not any(place + 1 in places for place in places)

    @property
    def is_mostly_known(self) -> bool:
        filled = sum(map(bool, self.titles))
        return len(self.columns) > max(1, filled / 2)

    def has_titles(self, cells: list[str]) -> bool:
        return list(map(title_key, cells[:MOST_COLUMNS])) == list(map(title_key, self.titles[:MOST_COLUMNS]))

    def title_at(self, place: int) -> str:
        return self.titles[place] or f"column {place + 1} (no header)"


def title_key(title: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", title[: limits.NAME].casefold()))


def is_label(cell: str) -> bool:
    return title_key(cell) in MEANINGS or title_key(cell) in OTHER_LABELS


def as_header(row: Row) -> Header | None:
    """Any row that has a name column could be the headers."""
    number, cells = row
    keys = [title_key(cell) for cell in cells[:MOST_COLUMNS]]
    columns = {MEANINGS[key]: keys.index(key) for key in reversed(MEANINGS) if key in keys}
    if "name" not in columns:
        return None
    return Header(number, [" ".join(cell.split())[: limits.NAME] for cell in cells], columns)


def header_of(rows: Iterable[Row]) -> Header | None:
    """The early row that has a name column and the most others that are known."""
    candidates = filter(None, map(as_header, islice(rows, HEADER_WITHIN)))
    return max(candidates, key=lambda header: len(header.columns), default=None)
