"""Puts a journal entry into words, leaving out what its reader may not know."""

from dataclasses import dataclass

from campaign.calendars.almanac import Almanac
from campaign.journal.sentences import read_sentence
from campaign.models import Entry
from skills.models import Kind
from skills.models.entry_data import StoredClock, StoredClosing, StoredRoute
from skills.models.kinds import ROLLS, VOIDABLE
from skills.models.stored import ROLL_JSON
from skills.rules import Outcome, Roster
from skills.selectors.notes import Note, note_of
from skills.selectors.secrecy.rolls import RollResult, result_of, shows_as_void


@dataclass(frozen=True)
class Passing:
    """What the entry of an expedition's step says, besides its words. A day's journey has no `turns`."""

    turns: range = range(0)
    is_a_rest: bool = False
    # For a referee: another who took a step at the same moment.
    crossed: str = ""


@dataclass(frozen=True)
class Line:
    """`in_a_step` marks a roll that a place made, or a timer that ran out, as an expedition advanced.

    `retry` is a failed skill's line on trying again, which only a referee is given.
    """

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
    passing: Passing | None = None
    in_a_step: bool = False
    retry: str = ""

    @property
    def voidable(self) -> bool:
        return self.kind in VOIDABLE and not self.void


def line_of(entry: Entry, roster: Roster, almanac: Almanac) -> Line:
    void = entry.voided_by_id is not None
    result = None
    in_a_step = entry.kind == Kind.TIMER and bool(StoredClock.model_validate(entry.data).passed)
    if entry.kind in ROLLS:
        roll = ROLL_JSON.read(entry.data)
        in_a_step = roll.by_a_place
        result = result_of(roll, secrets=roster.secrets)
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
        passing=_passing(entry, roster),
        in_a_step=in_a_step,
        retry=retry_after(entry, roster) if result and not void else "",
    )


def _passing(entry: Entry, roster: Roster) -> Passing | None:
    if entry.kind == Kind.TRAVEL:
        return Passing(crossed=StoredRoute.model_validate(entry.data).crossed)
    if entry.kind != Kind.TURN:
        return None
    stored = StoredClock.model_validate(entry.data)
    turns = range(stored.turn - stored.passed + 1, stored.turn + 1)
    return Passing(turns, stored.rested == stored.turn, stored.crossed if roster.secrets else "")


def retry_after(roll: Entry, roster: Roster) -> str:
    skill = roster.party.skills_by_key.get(roll.topic)
    has_failed = roll.data.get("outcome") == Outcome.FAILURE
    return skill.retry if skill and has_failed and roster.secrets else ""


def closes_a_request(entry: Entry) -> bool:
    """Whether the entry declines or withdraws a request to train."""
    return entry.kind == Kind.REQUEST and bool(StoredClosing.model_validate(entry.data).closes)
