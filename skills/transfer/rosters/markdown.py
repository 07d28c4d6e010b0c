"""Splits Markdown into its tables. A table ruled with `+---+` or with box-drawing lines counts as one too."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import StringIO
from itertools import islice, pairwise

from campaign import limits
from skills.transfer.rosters.cells import without_wikilinks
from skills.transfer.rosters.headers import HEADER_WITHIN, MOST_COLUMNS
from skills.transfer.rosters.reading import Row

UPRIGHTS = str.maketrans("│║┃", "|||")
BAR = re.compile(r"(?<!\\)\|")
RULE = re.compile(r"[-=:+|\s\u2500-\u257f]+")
LINK = re.compile(r"\[([^\[\]]+)\]\([^()]*\)")
EMPHASIS = re.compile(r"(?<![\w\\*])(\*{1,3}|_{1,3}|`)([^\s*_`](?:[^*_`]*[^\s*_`\\])?)\1(?![\w*])")
LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
ESCAPE = re.compile(r"\\([\\|*_`\[\]#<>.+-])")
# This is room for a rule under every row, and for text around the tables.
MOST_LINES = 5 * limits.ROWS


@dataclass(frozen=True)
class Document:
    """Rows are numbered by their lines. `prose` has the numbers of the lines that are in no table."""

    tables: list[list[Row]] = field(default_factory=list)
    prose: list[int] = field(default_factory=list)
    is_whole: bool = True


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Those that are not blank, with their numbers."""
    for number, line in enumerate(StringIO(text, newline=None), 1):
        if not line.isspace():
            yield number, without_wikilinks(line.strip()).translate(UPRIGHTS)


def _is_rule(line: str) -> bool:
    return bool(RULE.fullmatch(line) and line.strip(":+| \t"))


def has_table(text: str) -> bool:
    """Bars alone may be a CSV's separator. A table has bars at its edges too, or a rule under its first row."""
    early = [line for _, line in islice(_lines(text), HEADER_WITHIN)]
    return any(
        "|" in line and ((line[0] == line[-1] == "|") or _is_rule(following))
        for line, following in pairwise([*early, ""])
    )


def read(text: str) -> Document:
    lines = list(islice(_lines(text), MOST_LINES + 1))
    document = Document(is_whole=len(lines) <= MOST_LINES)
    table: list[Row] = []
    last_in_table = 0
    # Some editors paste a blank line after every line.
    spacing = min((later - earlier for (earlier, _), (later, _) in pairwise(lines)), default=1)
    for number, line in lines:
        if _is_rule(line):
            last_in_table = number
        elif "|" in line:
            cells = _cells(line)
            follows_a_gap = number > last_in_table + spacing
            # A later table with the same headers carries the earlier one on.
            if not table or (follows_a_gap and cells != table[0][1]):
                table = []
                document.tables.append(table)
            table.append((number, cells))
            last_in_table = number
        else:
            document.prose.append(number)
    return document


def _cells(line: str) -> list[str]:
    cells = BAR.split(line.removeprefix("|"), MOST_COLUMNS)
    if not cells[-1]:
        cells.pop()
    return [_plain(cell.strip()) for cell in cells]


def _plain(cell: str) -> str:
    cell = LINK.sub(r"\1", cell)
    cell = EMPHASIS.sub(r"\2", cell)
    cell = LINE_BREAK.sub("\n", cell)
    return ESCAPE.sub(r"\1", cell)
