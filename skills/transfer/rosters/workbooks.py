"""Reads xlsx and ods workbooks, after making sure that they are not far larger than they look."""

import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook

from campaign import limits
from campaign.errors import Refusal

ZIP_MARK = b"PK\x03\x04"
CELL = re.compile(r"([A-Z]{1,9})([0-9]{1,12})", re.IGNORECASE)
# The zip module has an error of its own for each way in which an archive can be wrong.
DAMAGE = (BadZipFile, CalamineError, expat.ExpatError, zlib.error, EOFError, RuntimeError, OSError, ValueError)


def sheets(content: bytes) -> Iterator[list[list[str]]]:
    """Each sheet's rows, as text."""
    try:
        _measure(ZipFile(BytesIO(content)))
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        for name in book.sheet_names:
            yield [list(map(_text, row)) for row in book.get_sheet_by_name(name).to_python(skip_empty_area=False)]
    except DAMAGE:
        raise Refusal("That file is damaged, or is neither an xlsx nor an ods workbook.", "file") from None


def _text(cell: object) -> str:
    """Two decimals, so that 1.125 cannot be taken for a thousands mark."""
    return f"{cell:.2f}".removesuffix(".00") if isinstance(cell, float) else str(cell)


def _measure(archive: ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
        raise Refusal(f"That workbook unpacks to more than {limits.UNPACKED_BYTES // limits.MEGABYTE} MB.", "file")
    if "xl/workbook.bin" in archive.namelist():
        raise BadZipFile
    for part in archive.infolist():
        # Reading also checks each part against the size and checksum that it claims.
        unpacked = archive.read(part)
        if part.filename.lower().endswith(".xml") and unpacked:
            parser = expat.ParserCreate()
            parser.StartElementHandler = _Extent().meet
            parser.Parse(unpacked, True)


class _Extent:
    """A sheet is read as a full rectangle, so one cell in a far corner could cost gigabytes."""

    def __init__(self) -> None:
        self.row = self.column = self.width = self.height = 0

    def meet(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "table":
            self.row = self.width = self.height = 0
        elif tag in ("row", "table-row"):
            repeats = int(attributes.get("table:number-rows-repeated", 1))
            self.row, self.column = int(attributes.get("r", self.row + repeats)), 0
        elif tag == "c" and (found := CELL.fullmatch(attributes.get("r", ""))):
            letters = reversed(found[1].upper())
            self.row, self.column = int(found[2]), sum((ord(each) - 64) * 26**at for at, each in enumerate(letters))
        elif tag in ("c", "table-cell", "covered-table-cell"):
            self.column += int(attributes.get("table:number-columns-repeated", 1))
        if tag in ("v", "is", "f") or "office:value-type" in attributes or "table:formula" in attributes:
            self.width, self.height = max(self.width, self.column), max(self.height, self.row)
            if self.width * self.height > limits.CELLS:
                raise Refusal(f"A sheet spans more than {limits.CELLS:,} cells. Copy the party to a new one.", "file")
