"""Reads a party from text: cells between separators, or a Markdown table."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO

from campaign import limits
from campaign.errors import Refusal
from skills.rules import CallingNames, System
from skills.transfer.rosters import markdown
from skills.transfer.rosters.headers import header_of
from skills.transfer.rosters.reading import ImportedParty, Row, numbered
from skills.transfer.rosters.rows import EXPECTED, enough_rows, from_rows

SEPARATORS = "\t;,|"
# A last line of our own. A quotation mark that is never closed swallows it, with every row between.
END = "\uffff"


def from_text(text: str, rules: System, names: CallingNames) -> ImportedParty:
    """The text is split in whichever way makes the most sense of its headers."""
    try:
        known = {separator: _sense(_rows(text, separator)) for separator in SEPARATORS}
        separator = max(known, key=known.__getitem__)
        if markdown.has_table(text):
            document = markdown.read(text)
            best = max(document.tables, key=_sense, default=[])
            if _sense(best)[0] >= known[separator][0]:
                return _from_table(best, document, rules, names)
        return from_rows(enough_rows(_closed(_rows(text, separator))), rules, names)
    except csv.Error as error:
        raise Refusal(f"That file cannot be read as rows ({error}). {EXPECTED}", "file") from None


def _sense(rows: Iterable[Row]) -> tuple[int, int]:
    """How many headers are known, and how many there are."""
    header = header_of(rows)
    return (len(header.columns), len(header.titles)) if header else (0, 0)


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines = StringIO(f"{text}\n{END}", newline="")
    for number, cells in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
        if any(cells) and cells != [END]:
            yield number, cells


def _closed(rows: Iterable[Row]) -> Iterator[Row]:
    for number, cells in rows:
        if cells[-1].endswith(END):
            raise Refusal(f"Row {number} opens a quotation mark that is never closed.", "file")
        yield number, cells


def _from_table(table: list[Row], document: markdown.Document, rules: System, names: CallingNames) -> ImportedParty:
    if not document.is_whole:
        raise Refusal(f"A roster can have {limits.ROWS:,} rows. Copy the party’s table out by itself.", "file")
    reading = from_rows(enough_rows(table), rules, names)
    others = [other[0][0] for other in document.tables if other is not table]
    if others:
        reading.notes.append(f"Other tables are left out, starting at {numbered('line', others)}.")
    if document.prose:
        reading.notes.append(f"Text outside the table is left out: {numbered('line', document.prose)}.")
    return reading
