"""Table rows gathered as a rulebook prints them, with skills along one side and levels or scores along the other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from campaign.wording import name_key, signed
from skills.rules.systems.system import System
from skills.rules.systems.tables import LEVEL, Gives, TableRow

# A longer table is split, so that each part fits a printed page and one form.
MOST_GRID_LINES = 30
MOST_NARROW_COLUMNS = 3
MOST_PRINTED_COLUMNS = 8
WHAT_IS_GIVEN = {Gives.CHANCE: "chances", Gives.ADD: "additions", Gives.RANK: "ranks", Gives.HELP: "help with the roll"}


@dataclass(frozen=True)
class Grid:
    """The rows that agree in `who`, `by` and `gives`. The parts of a long table are counted from 1."""

    system: System
    who: str
    by: str
    gives: Gives
    part: int
    rows: tuple[TableRow, ...]

    @property
    def title(self) -> str:
        """Such as `Thief: chances by level`."""
        measure = "" if self.is_constant else f" by {self.measure}"
        continued = ", continued" if self.part > 1 else ""
        return f"{self.who or 'Everyone'}: {WHAT_IS_GIVEN[self.gives]}{measure}{continued}"

    @property
    def measure(self) -> str:
        return self.by if self.by == LEVEL else self.by.upper()

    @property
    def is_constant(self) -> bool:
        return self.by == LEVEL and self.starts == [1]

    @cached_property
    def starts(self) -> list[int]:
        return sorted({start for row in self.rows for start, _ in row.steps})

    @property
    def printed(self) -> list[Sequence[str]]:
        """The headings and then each line, turned whichever way is the narrower."""
        corner = self.measure.capitalize() if self.by == LEVEL else self.measure
        lines: list[Sequence[str]] = [[corner, *spans(self.starts)]]
        lines += [[row.skill, *(self._cell(row.value_at(start)) for start in self.starts)] for row in self.rows]
        return list(zip(*lines, strict=True)) if len(self.starts) > len(self.rows) else lines

    @property
    def printed_parts(self) -> Iterator[list[Sequence[str]]]:
        """`printed`, cut into tables that fit the paper's width. Each repeats the first column."""
        lines = self.printed
        for first in range(1, len(lines[0]), MOST_PRINTED_COLUMNS):
            yield [[line[0], *line[first : first + MOST_PRINTED_COLUMNS]] for line in lines]

    @property
    def is_wide(self) -> bool:
        return min(len(self.starts), len(self.rows)) > MOST_NARROW_COLUMNS

    def _cell(self, value: str | int | None) -> str:
        if value is None:
            return "–"
        if self.gives == Gives.RANK:
            return self.system.rank_name(int(value))
        return signed(int(value)) if self.gives in (Gives.ADD, Gives.HELP) else str(value)


def grids_of(system: System, rows: Iterable[TableRow]) -> list[Grid]:
    """Everyone's come first, and then each class's or race's by name."""
    alike = defaultdict(list)
    for row in sorted(rows, key=lambda row: name_key(row.skill)):
        alike[name_key(row.who), row.gives, row.by != LEVEL, row.by].append(row)
    grids = []
    for _, group in sorted(alike.items()):
        first = group[0]
        for part, start in enumerate(range(0, len(group), MOST_GRID_LINES), start=1):
            lines = tuple(group[start : start + MOST_GRID_LINES])
            grids.append(Grid(system, first.who, first.by, first.gives, part, lines))
    return grids


def spans(starts: Sequence[int]) -> list[str]:
    """How far each step holds, such as `1–8`, `9` and `10+`."""
    closed = [str(start) if end == start + 1 else f"{start}–{end - 1}" for start, end in pairwise(starts)]
    return [*closed, *(f"{last}+" for last in starts[-1:])]
