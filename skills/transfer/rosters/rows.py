"""Reads a party from the rows of a sheet: one character a row, under a row of headers."""

import csv
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from io import StringIO
from itertools import islice
from typing import Any

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import and_list
from skills.rules import ABILITIES, CharacterDraft, System, read_chance_list, read_skill_list
from skills.transfer.rosters import cells

# Where a sheet has two headers for one thing, the earlier here is read.
HEADERS = {
    "name": ("character name", "pc name", "character", "pc", "name"),
    "class": ("class", "character class"),
    "race": ("race",),
    "group": ("group",),
    "level": ("level", "lvl", "lv"),
    **{short: (short, long.lower()) for short, long in ABILITIES.items()},
    "background": ("background", "secondary skill", "role"),
    "gold": ("gold", "gp", "gold gp", "gold pieces"),
    "skills": ("skills",),
    "chances": ("own chances", "chances"),
    "hidden": ("hidden",),
}
MEANINGS = {header: meaning for meaning, headers in HEADERS.items() for header in headers}
SEPARATORS = "\t;,|"
END = "\uffff"
HEADER_WITHIN = 30
MOST_COLUMNS = 1_000
EXPECTED = "A roster has a row of headers, one of them Name, and then one row for each character."

Rows = Iterable[list[str]]


@dataclass(frozen=True)
class ImportedParty:
    drafts: list[CharacterDraft]
    notes: list[str]


@dataclass(frozen=True)
class Header:
    """`row` counts from 1, and `columns` gives the place of each thing that is read."""

    row: int
    titles: list[str]
    columns: dict[str, int]


def _key(title: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", title[: limits.NAME].casefold()))


def header_of(rows: Rows) -> Header | None:
    """The early row that has a name column and the most others that are known."""
    found = []
    filled = ((number, row) for number, row in enumerate(rows, 1) if any(row))
    for number, row in islice(filled, HEADER_WITHIN):
        keys = [_key(title) for title in row[:MOST_COLUMNS]]
        columns = {MEANINGS[key]: keys.index(key) for key in reversed(MEANINGS) if key in keys}
        if "name" in columns:
            found.append(Header(number, [" ".join(title.split())[: limits.NAME] for title in row], columns))
    return max(found, key=lambda header: len(header.columns), default=None)


def from_text(text: str, rules: System) -> ImportedParty:
    """The separator is the one that makes the most sense of the headers."""

    def rows(separator: str, whole: bool = False) -> Rows:
        """A quotation mark that is never closed would swallow every later row, and the last line with them."""
        lines = StringIO(f"{text}\n{END}", newline="")
        for number, row in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
            if whole and row and row != [END] and row[-1].endswith(END):
                raise Refusal(f"Row {number} opens a quotation mark that is never closed.", "file")
            yield [] if row == [END] else row

    def sense(separator: str) -> tuple[int, int]:
        header = header_of(rows(separator))
        return (len(header.columns), len(header.titles)) if header else (0, 0)

    try:
        separator = max(SEPARATORS, key=sense)
        return from_rows(header_of(rows(separator)), rows(separator, whole=True), rules)
    except csv.Error as error:
        raise Refusal(f"That file cannot be read as rows ({error}). {EXPECTED}", "file") from None


def from_rows(header: Header | None, rows: Rows, rules: System) -> ImportedParty:
    if header is None:
        raise Refusal(f"There is no Name column. {EXPECTED}", "file")
    reading, read, keys = ImportedParty([], []), set(header.columns.values()), list(map(_key, header.titles))
    if unread := [title for place, title in enumerate(header.titles) if title and place not in read]:
        reading.notes.append(f"Columns left out: {and_list(unread[:MOST_COLUMNS])}.")
    filled = ((number, row) for number, row in enumerate(rows, 1) if number > header.row and "".join(row).strip())
    for taken, (number, row) in enumerate(filled):
        if taken == limits.ROWS:
            raise Refusal(f"A roster can have {limits.ROWS:,} rows.", "file")
        if list(map(_key, row[:MOST_COLUMNS])) == keys:
            continue
        values = {what: cells.text(row[place]) if place < len(row) else "" for what, place in header.columns.items()}
        if _key(values["name"]) in MEANINGS and len(header.columns) < 3:
            raise Refusal(f"Row {number} has “{values['name']}” for a name, as if in blocks. {EXPECTED}", "file")
        if "".join(row[len(header.titles) :]).strip():
            raise Refusal(f"Row {number} has more cells than the headers. Put quotes round text with commas.", "file")
        if not any(values.values()) or _key(values["name"]) in ("total", "totals"):
            reading.notes.append(f"Row {number} is left out, as it holds no character.")
        else:
            reading.drafts.append(_draft(number, header, values, rules, reading.notes))
    if not reading.drafts:
        raise Refusal(f"There are headers, but no characters under them. {EXPECTED}", "file")
    return reading


def _draft(number: int, header: Header, values: dict[str, str], rules: System, notes: list[str]) -> CharacterDraft:
    def at(what: str, refusal: Refusal) -> Refusal:
        return Refusal(f"Row {number}, column {header.titles[header.columns[what]]}: {refusal.message}", "file")

    def value(what: str, read: Callable[[str], Any] = str) -> Any:
        try:
            return read(values.get(what, ""))
        except Refusal as refusal:
            raise at(what, refusal) from None

    if (gold := value("gold", cells.gold)) is not None and gold < 0:
        notes.append(f"Row {number} has a debt of {-gold:,} gp, which is left out.")
    listed = value("skills", lambda text: read_skill_list(cells.unless_blank(text), rules))
    chances = value("chances", lambda text: read_chance_list(cells.unless_blank(text), rules))
    draft = CharacterDraft(
        name=value("name"),
        character_class=value("class"),
        level=value("level", cells.level),
        background=value("background"),
        scores={ability: value(ability, cells.score) for ability in ABILITIES},
        gold=gold and max(gold, 0),
        race=value("race"),
        group=value("group"),
        skills=listed.ranks,
        chances=listed.chances | chances,
        hidden=value("hidden", cells.yes),
    )
    try:
        return draft.tidied(rules)
    except Refusal as refusal:
        raise at(refusal.field if refusal.field in header.columns else "name", refusal) from None
