"""Makes small rosters in each format."""

import csv
import io
import zipfile

import openpyxl


def text(rows, separator=","):
    written = io.StringIO()
    csv.writer(written, delimiter=separator).writerows(rows)
    return written.getvalue()


def xlsx(rows, **far):
    book, written = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = "House rules"
    sheet = book.create_sheet()
    for row in rows:
        sheet.append([int(cell) if cell.isdigit() else cell for cell in row])
    for cell, value in far.items():
        sheet[cell] = value
    book.save(written)
    return written.getvalue()


def zipped(**parts):
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return written.getvalue()


def ods(rows, repeats=1):
    def cell(value):
        kind = f'office:value-type="string" table:number-columns-repeated="{repeats}"'
        return f"<table:table-cell {kind}><text:p>{value}</text:p></table:table-cell>"

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    return ods_of(f'<table:table table:name="Party">{body}</table:table>')


def ods_of(tables):
    content = f"<office:document-content>{tables}</office:document-content>"
    parts = {"content.xml": content, "META-INF/manifest.xml": "<manifest:manifest/>"}
    return zipped(mimetype="application/vnd.oasis.opendocument.spreadsheet", **parts)


def workbook(sheets, hidden=()):
    """Each sheet is given as its cells, by their references."""
    book, written = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for reference, value in cells.items():
            sheet[reference] = value
    book.save(written)
    return written.getvalue()
