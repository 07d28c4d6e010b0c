"""Puts a journal entry into words, leaving out what its reader may not know."""

from dataclasses import dataclass

from campaign.calendars.almanac import Almanac
from campaign.journal.sentences import read_sentence
from campaign.models import Entry
from skills.models import Kind
from skills.models.entry_data import StoredClosing
from skills.models.kinds import ROLLS, VOIDABLE
from skills.models.stored import ROLL_JSON
from skills.rules import Roster
from skills.selectors.notes import Note, note_of
from skills.selectors.secrecy.rolls import RollResult, result_of, shows_as_void


@dataclass(frozen=True)
class Line:
    id: str
    kind: str
    day: int
    batch: str
    by: str
    text: str
    character: str = ""
    void: bool = False
    restorable: bool = False
    result: RollResult | None = None
    note: Note | None = None

    @property
    def voidable(self) -> bool:
        return self.kind in VOIDABLE and not self.void


def line_of(entry: Entry, roster: Roster, almanac: Almanac) -> Line:
    void = entry.voided_by_id is not None
    result = None
    if entry.kind in ROLLS:
        result = result_of(ROLL_JSON.read(entry.data), secrets=roster.secrets)
        text = result.text
        void = void and shows_as_void(result, secrets=roster.secrets)
    else:
        text = read_sentence(entry.says, almanac.date, roster.party.may_name)
    return Line(
        id=entry.uid,
        kind=entry.kind,
        day=entry.day,
        batch=entry.batch,
        by=entry.actor_name,
        text=text,
        character=entry.subject if entry.subject in roster.characters else "",
        void=void,
        restorable=entry.kind in (*VOIDABLE, Kind.CALL) if void else closes_a_request(entry),
        result=result,
        note=note_of(entry) if entry.kind == Kind.NOTE else None,
    )


def closes_a_request(entry: Entry) -> bool:
    """Whether the entry declines or withdraws a request to train."""
    return entry.kind == Kind.REQUEST and bool(StoredClosing.model_validate(entry.data).closes)
