"""Puts a journal entry into words, leaving out what its reader may not know."""

from dataclasses import dataclass

from campaign.calendars.almanac import Almanac
from campaign.journal.sentences import read_sentence
from campaign.models import Entry
from skills.models import Kind
from skills.models.kinds import VOIDABLE
from skills.models.stored import read_roll
from skills.rules import Roster, Visibility
from skills.selectors.secrecy.rolls import RollResult, result_of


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

    @property
    def voidable(self) -> bool:
        return self.kind in VOIDABLE and not self.void


def line_of(entry: Entry, roster: Roster, almanac: Almanac) -> Line:
    result, void = None, entry.voided_by_id is not None
    if entry.kind == Kind.ROLL:
        result = result_of(read_roll(entry.data), secrets=roster.secrets)
        text, void = result.text, void and (roster.secrets or result.visibility != Visibility.BLIND)
    else:
        text = read_sentence(entry.says, almanac.date, roster.characters)
    character = entry.subject if entry.subject in roster.characters else ""
    restorable = entry.kind in (*VOIDABLE, Kind.CALL) if void else "closes" in entry.data
    return Line(
        entry.uid, entry.kind, entry.day, entry.batch, entry.actor_name, text, character, void, restorable, result
    )
