"""Reads a party from an xlsx or ods workbook."""

import zlib
from collections.abc import Iterator
from io import BytesIO
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from campaign import limits
from campaign.errors import Refusal
from skills.rules import CallingNames, System
from skills.transfer.rosters import cells
from skills.transfer.rosters.headers import MOST_COLUMNS, header_of
from skills.transfer.rosters.reading import ImportedParty, Row, listed
from skills.transfer.rosters.rows import EXPECTED, enough_rows, from_rows
from skills.transfer.rosters.workbook_survey import Failures, Findings, survey

# The zip module has an error of its own for each way in which an archive can be wrong.
DAMAGE = (BadZipFile, CalamineError, expat.ExpatError, zlib.error, EOFError, RuntimeError, OSError, ValueError)


def read(content: bytes, rules: System, names: CallingNames) -> ImportedParty:
    """The party is on the first visible sheet that has a name column."""
    try:
        findings = survey(ZipFile(BytesIO(content)))
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        hidden = [sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible]
        name, rows = _first_roster(book, findings)
    except DAMAGE:
        raise Refusal("That file is damaged, or is neither an xlsx nor an ods workbook.", "file") from None
    if not rows and hidden:
        unread = listed([_quoted(each) for each in hidden])
        raise Refusal(f"There is no Name column on a visible sheet. Hidden, and not read: {unread}. {EXPECTED}", "file")
    reading = from_rows(rows, rules, names)
    others = [_quoted(each) + (" (hidden)" if each in hidden else "") for each in book.sheet_names if each != name]
    if others:
        reading.notes.append(f"The sheet {_quoted(name)} is read. Sheets left out: {listed(others)}.")
    return reading


def _quoted(name: str) -> str:
    return f"“{name[: limits.NAME]}”"


def _first_roster(book: CalamineWorkbook, findings: dict[str, Findings]) -> tuple[str, list[Row]]:
    for sheet in book.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
            found = findings.get(sheet.name, Findings())
            rows = enough_rows(_rows(book.get_sheet_by_name(sheet.name), found.failures))
            _fill_merged_cells(rows, found.merged)
            if header_of(rows):
                return sheet.name, rows
    return "", []


def _rows(sheet: CalamineSheet, failures: Failures) -> Iterator[Row]:
    """The library gives every row from the first, but leaves off the empty columns on the left."""
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]
    failed_width = max((column for columns in failures.values() for column in columns), default=0)
    blank = [""] * sheet.width
    number = 0
    for number, values in enumerate(sheet.iter_rows(), 1):
        if values != blank or number in failures:
            yield number, _marked([*margin, *map(_text, values)], failures.get(number, []), failed_width)
    for later in sorted(row for row in failures if row > number):
        yield later, _marked([], failures[later], failed_width)


def _fill_merged_cells(rows: list[Row], merged: dict[tuple[int, int], int]) -> None:
    """A cell that is merged downwards holds for each row that it spans."""
    spanning: dict[int, tuple[str, int]] = {}
    for number, row in rows:
        for place, cell in enumerate(row[:MOST_COLUMNS] if merged else ()):
            value, last_row = spanning.get(place, ("", 0))
            if (number, place + 1) in merged:
                spanning[place] = (cell, merged[number, place + 1])
            elif not cell and number <= last_row:
                row[place] = value


def _marked(row: list[str], failed_columns: list[int], width: int) -> list[str]:
    row = row + [""] * (width - len(row))
    for column in failed_columns:
        row[column - 1] = cells.FAILED_FORMULA
    return row


def _text(cell: object) -> str:
    """Two decimals, so that 1.125 cannot be taken for a thousands mark."""
    return f"{cell:.2f}".removesuffix(".00") if isinstance(cell, float) else str(cell)
