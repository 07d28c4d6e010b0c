"""The party's grid, divided into as many as it takes for each to fit across a page in type that can be read."""

import math
from dataclasses import dataclass
from itertools import groupby

from campaign.wording import name_key
from skills.rules import ABILITIES, Roster, Sheet, Skill
from skills.selectors.party_list import in_groups

# Widths are counted in the narrowest columns that hold a die or a chance. This many fit on A4 and on Letter.
PAGE_WIDTH = 14
# A browser repeats only a short heading on later pages, so a long name is given width in place of height.
LETTERS_TO_A_COLUMN = 25


@dataclass(frozen=True)
class GridColumn:
    sheet: Sheet
    width: int


@dataclass(frozen=True)
class PrintedGrid:
    """`skills` are those in which someone in these columns has a rank or an own chance."""

    columns: list[GridColumn]
    skills: list[Skill]

    @property
    def sheets(self) -> list[Sheet]:
        return [column.sheet for column in self.columns]

    @property
    def is_crowded(self) -> bool:
        """Whether the names must be turned on their sides."""
        return _width(self.columns) > PAGE_WIDTH // 2

    @property
    def groups(self) -> list[tuple[str, int]]:
        """Each group's name and number of columns, or nothing if nobody here is in a group."""
        names = [sheet.character.group for sheet in self.sheets]
        runs = [list(run) for _, run in groupby(names, name_key)]
        return [(run[0], len(run)) for run in runs] if any(names) else []

    @property
    def modifiers(self) -> dict[str, list[int]]:
        """An ability in which nobody here has a modifier is left out."""
        rows = {name: [sheet.scores[place].modifier for sheet in self.sheets] for place, name in enumerate(ABILITIES)}
        return {name: row for name, row in rows.items() if any(row)}


def printed_grids(roster: Roster) -> list[PrintedGrid]:
    """A group is divided only if it is wider than a page."""
    grids: list[list[GridColumn]] = []
    for group in in_groups(roster):
        for part in _parts(group):
            if grids and _width(grids[-1] + part) <= PAGE_WIDTH:
                grids[-1] += part
            else:
                grids.append(part)
    return [PrintedGrid(columns, roster.held_by(column.sheet for column in columns)) for columns in grids]


def _parts(group: list[Sheet]) -> list[list[GridColumn]]:
    parts: list[list[GridColumn]] = [[]]
    for sheet in group:
        column = GridColumn(sheet, _width_for(sheet.name))
        if _width(parts[-1]) + column.width > PAGE_WIDTH:
            parts.append([])
        parts[-1].append(column)

    # Only the last part can be narrower than the group's name needs.
    last_part = parts[-1]
    lacking = _width_for(group[0].character.group) - _width(last_part)
    if lacking > 0:
        last_part[0] = GridColumn(last_part[0].sheet, last_part[0].width + lacking)
    return parts


def _width_for(name: str) -> int:
    return math.ceil(len(name) / LETTERS_TO_A_COLUMN)


def _width(columns: list[GridColumn]) -> int:
    return sum(column.width for column in columns)
