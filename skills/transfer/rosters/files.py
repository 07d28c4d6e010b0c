"""Reads a party from whichever kind of file it comes in."""

from collections.abc import Sequence

from campaign import files, limits
from campaign.errors import Refusal
from skills.rules import System
from skills.transfer.rosters import foundry, workbooks
from skills.transfer.rosters.rows import ImportedParty, from_rows, from_text, header_of


def read_roster_files(contents: Sequence[bytes], rules: System) -> ImportedParty:
    """Several files make one party, as Foundry exports each actor alone."""
    whole = ImportedParty([], [])
    for content in contents:
        reading = _one(content, rules)
        whole.drafts.extend(reading.drafts)
        whole.notes.extend(reading.notes)
        if len(whole.drafts) > limits.ROWS:
            raise Refusal(f"An import can have {limits.ROWS:,} characters.", "file")
    return whole


def _one(content: bytes, rules: System) -> ImportedParty:
    if content.startswith(workbooks.ZIP_MARK):
        sheets = ((header_of(rows), rows) for rows in workbooks.sheets(content))
        header, rows = next((sheet for sheet in sheets if sheet[0]), (None, []))
        return from_rows(header, rows, rules)
    text = files.text_of(content)
    if text.lstrip("[ \t\r\n").startswith("{"):
        return foundry.read(files.json_of(text), rules)
    return from_text(text, rules)
