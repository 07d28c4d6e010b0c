"""Reads a party from the rows of a sheet: one character a row, under a row of headers."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import name_key
from skills.rules import (
    ABILITIES,
    CallingNames,
    CharacterDraft,
    System,
    is_a_printed_race,
    read_chance_list,
    read_skill_list,
)
from skills.transfer.rosters import cells, levels
from skills.transfer.rosters.headers import HEADER_WITHIN, Header, as_header, header_of, is_label, title_key
from skills.transfer.rosters.reading import ImportedParty, Row, listed, numbered

EXPECTED = "A roster has a row of headers, one of them Name, and then one row for each character."
# These are matched against a name's whole `title_key`.
TOTAL = re.compile(r"(?:(?:party|grand|group|sub) ?)?(?:totals?|sum|average)(?: (?:party|gold|gp|xp|wealth))*")
HEADING_OR_FOOTER = re.compile(
    r"(?:the |our )?(?:party|pcs|npcs|players|(?:player )?characters|hirelings|henchmen|retainers|followers"
    r"|mercenaries|porters|dead|fallen|deceased|retired|active|inactive|reserves?)"
    r"|(?:last (?:updated|edited|changed)|updated|as of)\b.*"
)


def enough_rows(rows: Iterable[Row]) -> list[Row]:
    """The rows that hold something. It stops at one more than a roster can have, so a huge sheet costs little."""
    filled = (row for row in rows if "".join(row[1]).strip())
    return list(islice(filled, HEADER_WITHIN + limits.ROWS + 1))


def from_rows(rows: list[Row], rules: System, names: CallingNames) -> ImportedParty:
    header = header_of(rows)
    if header is None:
        raise Refusal(f"There is no Name column. {EXPECTED}", "file")
    if sum(number > header.row for number, _ in rows) > limits.ROWS:
        raise Refusal(f"A roster can have {limits.ROWS:,} rows.", "file")

    reading = ImportedParty()
    rows_by_name: dict[str, list[int]] = {}
    unread_columns: list[str] = []
    headings: list[str] = []
    only_named: list[int] = []
    sections = list(_sections(header, rows))
    for section_header, section in sections:
        unread_columns += _unread_columns(section_header, section)
        for row in section:
            character = _CharacterRow(section_header, row)
            if character.is_empty:
                continue
            if character.is_a_heading_or_a_total:
                headings.append(f"“{limits.clean_line(character.values['name'][: limits.NAME], 'name')}”")
                continue
            if character.has_only_a_name:
                only_named.append(character.number)
            draft = character.draft(rules, names)
            namesakes = rows_by_name.setdefault(name_key(draft.name), [])
            namesakes.append(character.number)
            if len(namesakes) == 1:
                reading.add(draft, character.read("player", cells.player))
                reading.notes.extend(f"Row {character.number}, {draft.name}: {remark}" for remark in character.remarks)
    if not reading.drafts:
        raise Refusal(f"There are headers, but no characters under them. {EXPECTED}", "file")

    for draft in reading.drafts:
        namesakes = rows_by_name[name_key(draft.name)]
        if len(namesakes) > 1:
            reading.notes.append(
                f"{numbered('Row', namesakes)} have the same name, {draft.name}, and only the first is read. "
                "To import each, give each a name of its own."
            )
    if only_named and len(only_named) < len(reading.drafts):
        reading.notes.append(f"Read as a character, though it has only a name: {numbered('row', only_named)}.")
    if headings:
        reading.notes.append(f"Taken for a heading, a total or a footer: {listed(headings)}.")
    if unread_columns:
        reading.notes.append(f"Columns left out: {listed(list(dict.fromkeys(unread_columns)))}.")
    used = {number for namesakes in rows_by_name.values() for number in namesakes}
    used |= {section_header.row for section_header, _ in sections}
    unused = [number for number, _ in rows if number not in used]
    if unused:
        reading.notes.append(f"Left out, as holding no character: {numbered('row', unused)}.")
    return reading


def _sections(header: Header, rows: list[Row]) -> Iterator[tuple[Header, list[Row]]]:
    """A sheet may start again under fresh headers, as for the hirelings, perhaps with a title over them."""
    section: list[Row] = []
    for row in rows:
        if row[0] <= header.row:
            continue
        fresh = as_header(row)
        if fresh is None or not (fresh.is_mostly_known or header.has_titles(row[1])):
            section.append(row)
            continue
        if section and _is_title(section[-1], section[:-1]):
            section.pop()
        yield header, section
        header, section = fresh, []
    yield header, section


def _is_title(row: Row, earlier: list[Row]) -> bool:
    """A lone cell is a title, unless the characters above it have only names too."""

    def filled(each: Row) -> int:
        return sum(bool(cell.strip()) for cell in each[1])

    return filled(row) == 1 and bool(earlier) and all(filled(each) > 1 for each in earlier)


def _unread_columns(header: Header, section: list[Row]) -> list[str]:
    filled = {place for _, row in section for place, cell in enumerate(row) if cell.strip()}
    read = set(header.columns.values())
    return [
        header.title_at(place)
        for place, title in enumerate(header.titles)
        if place not in read and (title or place in filled)
    ]


class _CharacterRow:
    """One row under its headers. `remarks` gathers what could not be kept as it was written."""

    def __init__(self, header: Header, row: Row) -> None:
        self.header = header
        self.number, written = row
        self.values = {
            what: cells.text(written[at]) if at < len(written) else "" for what, at in header.columns.items()
        }
        self.remarks: list[str] = []
        name = self.values["name"]
        if header.could_be_labels and is_label(name):
            raise Refusal(f"Row {self.number} has “{name}” for a name, as if in blocks or boxes. {EXPECTED}", "file")
        if "".join(written[len(header.titles) :]).strip():
            raise Refusal(
                f"Row {self.number} has more cells than the headers. Put quotes round text with commas.", "file"
            )

    @property
    def is_empty(self) -> bool:
        return not any(self.values.values())

    @property
    def has_only_a_name(self) -> bool:
        return len(self.values) > 1 and not any(value for what, value in self.values.items() if what != "name")

    @property
    def is_a_heading_or_a_total(self) -> bool:
        name = self.values["name"]
        if self.has_only_a_name and (HEADING_OR_FOOTER.fullmatch(title_key(name)) or name.endswith(":")):
            return True
        return bool(TOTAL.fullmatch(title_key(name))) and not self.values.get("class")

    def read(self, what: str, reader: Callable[[str], Any] = str) -> Any:
        try:
            return reader(cells.unless_error(self.values.get(what, "")))
        except Refusal as refusal:
            raise self._fault(what, refusal) from None

    def draft(self, rules: System, names: CallingNames) -> CharacterDraft:
        race = self.read("race", lambda text: limits.clean_line(cells.unless_blank(text), "race"))
        calling = levels.settle(self._class(), self.read("level", levels.in_cell), race, names)
        self.remarks += calling.remarks
        skills = self.read("skills", lambda text: read_skill_list(cells.unless_blank(text), rules))
        self.remarks += [
            f"“{name}” is read as a skill’s name. A chance names its dice, as 40% and 2-in-6 do."
            for name in skills.ranks
            if any(map(str.isdigit, name))
        ]
        chances = self.read("chances", lambda text: read_chance_list(cells.unless_blank(text), rules))
        draft = CharacterDraft(
            name=self.read("name"),
            character_class=calling.name,
            level=calling.level,
            levels=calling.levels,
            points_left=self.read("points left", cells.points),
            background=self.read("background", cells.unless_blank),
            scores=self._scores(),
            gold=self._gold(),
            race=calling.race,
            group=self.read("group", cells.unless_blank),
            notes=self.read("notes"),
            skills=skills.ranks,
            chances=skills.chances | chances,
            hidden=self.read("hidden", cells.yes),
            **self._experience(),
        )
        try:
            return draft.tidied(rules)
        except Refusal as refusal:
            raise self._fault(refusal.field or "name", refusal) from None

    def _class(self) -> levels.WrittenClass:
        """Under the header Race/Class, `Elf/Thief` is an elf who is a thief."""
        written: levels.WrittenClass = self.read("class", levels.in_class)
        title = title_key(self.header.titles[self.header.columns["class"]]) if written.name else ""
        first, _, rest = written.name.partition("/")
        if title.startswith("race") and rest and is_a_printed_race(first):
            return replace(written, name=f"{first.strip()} {rest.strip()}")
        return written

    def _scores(self) -> dict[str, int | None]:
        scores = {ability: self.read(ability, cells.score) for ability in ABILITIES}
        if self.read("str", cells.is_exceptional):
            self.remarks.append(f"STR {self.values['str']} is read as 18.")
        return scores

    def _experience(self) -> dict[str, Any]:
        """Tables keep all manner of things under these headers, so a cell that cannot be read is only left out."""

        def read(what: str, reader: Callable[[str], Any]) -> Any:
            try:
                return reader(cells.unless_error(self.values.get(what, "")))
            except Refusal as refusal:
                self.remarks.append(
                    f"the {self.header.titles[self.header.columns[what]]} is left out. {refusal.message}"
                )
                return None

        totals = read("xp", cells.experience) or []
        needed = [*(read("next level", cells.experience) or []), *totals[1:]]
        return {
            "xp": next(iter(totals), None),
            "xp_bonus": read("xp bonus", cells.bonus) or 0,
            "next_level_xp": next(iter(needed), None) or None,
        }

    def _gold(self) -> int | None:
        gold: int | None = self.read("gold", cells.gold)
        if gold is not None and gold < 0:
            self.remarks.append(f"a debt of {-gold:,} gp is left out.")
            return 0
        return gold

    def _fault(self, what: str, refusal: Refusal) -> Refusal:
        """A level can come from the class's cell, and a chance from among the skills."""
        columns = self.header.columns
        source = what if self.values.get(what) else {"level": "class", "chances": "skills"}.get(what, what)
        title = self.header.titles[columns.get(source, columns["name"])]
        return Refusal(f"Row {self.number}, column {title}: {refusal.message}", "file")
