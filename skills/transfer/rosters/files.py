"""Reads a party from whichever kind of file it comes in."""

from collections.abc import Iterator, Sequence

from campaign import files, limits
from campaign.errors import Refusal
from campaign.wording import name_key
from skills.rules import CallingNames, System
from skills.transfer.rosters import foundry, texts
from skills.transfer.rosters.reading import ImportedParty

NO_NAMES = CallingNames()
ZIP_MARK = b"PK\x03\x04"
OLD_WORKBOOK_MARK = b"\xd0\xcf\x11\xe0"


def read_roster_files(contents: Sequence[bytes], rules: System, names: CallingNames = NO_NAMES) -> ImportedParty:
    """Several files make one party, as Foundry exports each actor alone."""
    whole = ImportedParty()
    seen = set()
    for content in contents:
        for reading in _readings(content, rules, names):
            whole.notes.extend(reading.notes)
            for draft in reading.drafts:
                if name_key(draft.name) in seen:
                    whole.notes.append(f"There is a second {draft.name}, and only the first is read.")
                else:
                    seen.add(name_key(draft.name))
                    whole.add(draft, reading.players.get(draft.name, ""))
            if len(whole.drafts) > limits.ROWS:
                raise Refusal(f"An import can have {limits.ROWS:,} characters.", "file")
    return whole


def _readings(content: bytes, rules: System, names: CallingNames) -> Iterator[ImportedParty]:
    if content.startswith(OLD_WORKBOOK_MARK):
        raise Refusal("That is an old xls file, or has a password. Save it as xlsx or CSV, with none.", "file")
    if content.startswith(ZIP_MARK):
        # Imported only when needed, to keep a server small.
        from skills.transfer.rosters import workbooks

        yield workbooks.read(content, rules, names)
        return
    text = files.text_of(content)
    if text.lstrip("[ \t\r\n").startswith("{"):
        yield from foundry.read(files.json_of(text), rules, names)
    else:
        yield texts.from_text(text, rules, names)
