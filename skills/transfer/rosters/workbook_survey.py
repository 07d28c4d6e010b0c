"""Looks through a workbook's XML before it is loaded, for what the library that loads it does not tell.

The library holds a sheet as a full rectangle, so one cell in a far corner could cost gigabytes. It also reads a
formula that has failed as an empty cell, and gives a merged cell's value only to the first row that it spans.
"""

import posixpath
import re
from dataclasses import dataclass, field
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from campaign import limits
from campaign.errors import Refusal

CELL = re.compile(r"([A-Z]{1,9})([0-9]{1,12})", re.IGNORECASE)

# The columns of the failed formulas in each row of a sheet. Both count from 1.
Failures = dict[int, list[int]]


@dataclass(frozen=True)
class Findings:
    """What one sheet holds. `merged` gives the last row of each cell that spans rows, by its first row and column."""

    failures: Failures = field(default_factory=dict)
    merged: dict[tuple[int, int], int] = field(default_factory=dict)


def survey(archive: ZipFile) -> dict[str, Findings]:
    """Refuses a workbook that is far larger than it looks. Returns what it finds, by the sheet's name."""
    if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
        raise Refusal(f"That workbook unpacks to more than {limits.UNPACKED_BYTES // limits.MEGABYTE} MB.", "file")
    if "xl/workbook.bin" in archive.namelist():
        raise BadZipFile
    sheet_names = _sheet_names(archive)
    surveyor = _Surveyor()
    for part in archive.infolist():
        # Reading also checks each part against the size and checksum that it claims.
        unpacked = archive.read(part)
        path = part.filename.lower()
        if unpacked and (path.endswith(".xml") or path in sheet_names):
            surveyor.read(unpacked, sheet_names.get(path, ""))
    return surveyor.findings


def _sheet_names(archive: ZipFile) -> dict[str, str]:
    """An xlsx workbook keeps each sheet in a part of its own. This gives the sheet's name by the part's path."""
    links = _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    paths = {link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.get("Target", ""))) for link in links}
    names = {}
    for sheet in _elements(archive, "xl/workbook.xml", "sheet"):
        path = paths.get(sheet.get("id"), "").lstrip("/").lower()
        if path and path in names:
            raise BadZipFile
        names[path] = sheet.get("name", "")
    return names


def _elements(archive: ZipFile, path: str, wanted: str) -> list[dict[str, str]]:
    """The attributes of each element of one kind in a part, if the workbook has that part."""
    found = []

    def meet(tag: str, attributes: dict[str, str]) -> None:
        if _local(tag) == wanted:
            found.append({_local(name): value for name, value in attributes.items()})

    if path in archive.namelist():
        parser = expat.ParserCreate()
        parser.StartElementHandler = meet
        parser.Parse(archive.read(path), True)
    return found


def _place_of(reference: str) -> tuple[int, int] | None:
    """The row and the column of a cell such as `B7`."""
    found = CELL.fullmatch(reference)
    if not found:
        return None
    letters = reversed(found[1].upper())
    return int(found[2]), sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters))


def _local(name: str) -> str:
    return name.rpartition(":")[2]


@dataclass
class _Sheet:
    """`row` and `column` are where the survey has reached. `width` and `height` span the cells that hold something."""

    findings: Findings = field(default_factory=Findings)
    row: int = 0
    column: int = 0
    width: int = 0
    height: int = 0


class _Surveyor:
    """Follows the rows and cells of both formats, whose tags differ."""

    def __init__(self) -> None:
        self.findings: dict[str, Findings] = {}
        self._sheet = _Sheet()
        self._earlier_cells = 0
        self._cell_type = ""
        self._in_value = False
        self._awaits_result = False

    def read(self, xml: bytes, sheet_name: str) -> None:
        self._begin_sheet(sheet_name)
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._open
        parser.EndElementHandler = self._close
        parser.CharacterDataHandler = self._text
        parser.Parse(xml, True)

    def _begin_sheet(self, name: str) -> None:
        self._earlier_cells += self._sheet.width * self._sheet.height
        self._sheet = _Sheet(self.findings.setdefault(name, Findings()))

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        tag = _local(tag)
        sheet = self._sheet
        if tag == "table":
            self._begin_sheet(attributes.get("table:name", ""))
        elif tag in ("row", "table-row"):
            repeats = int(attributes.get("table:number-rows-repeated", 1))
            sheet.row = int(attributes.get("r", sheet.row + repeats))
            sheet.column = 0
        elif tag == "c":
            self._move_to(attributes.get("r", ""))
            self._cell_type = attributes.get("t", "n")
        elif tag in ("table-cell", "covered-table-cell"):
            repeats = int(attributes.get("table:number-columns-repeated", 1))
            sheet.column += repeats
            if "office:value-type" in attributes or "table:formula" in attributes:
                self._count_cell()
            if attributes.get("calcext:value-type") == "error":
                self._fail(repeats)
            if "table:number-rows-spanned" in attributes:
                rows = int(attributes["table:number-rows-spanned"])
                sheet.findings.merged[sheet.row, sheet.column] = sheet.row + rows - 1
        elif tag == "mergeCell":
            first, _, last = map(_place_of, attributes.get("ref", "").partition(":"))
            if first and last:
                sheet.findings.merged[first] = last[0]
        elif tag in ("v", "is", "f"):
            self._count_cell()
            self._in_value = tag == "v"
            # Only a formula that gives text can have an empty result.
            self._awaits_result |= tag == "f" and self._cell_type == "n"

    def _text(self, _: str) -> None:
        if self._in_value:
            self._awaits_result = False

    def _close(self, tag: str) -> None:
        self._in_value = False
        if _local(tag) == "c":
            if self._cell_type == "e" or self._awaits_result:
                self._fail(1)
            self._cell_type = ""
            self._awaits_result = False

    def _move_to(self, reference: str) -> None:
        if place := _place_of(reference):
            self._sheet.row, self._sheet.column = place
        else:
            self._sheet.column += 1

    def _count_cell(self) -> None:
        sheet = self._sheet
        sheet.width = max(sheet.width, sheet.column)
        sheet.height = max(sheet.height, sheet.row, 1)
        if self._earlier_cells + sheet.width * sheet.height > limits.CELLS:
            raise Refusal(f"That workbook spans more than {limits.CELLS:,} cells. Copy the party to a new one.", "file")

    def _fail(self, repeats: int) -> None:
        self._count_cell()
        sheet = self._sheet
        first = max(sheet.column - repeats, 0) + 1
        sheet.findings.failures.setdefault(sheet.row, []).extend(range(first, sheet.column + 1))
