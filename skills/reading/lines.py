"""Puts a journal entry into words, leaving out what its reader may not know."""

from dataclasses import dataclass, replace

from campaign.calendars.almanac import Almanac
from campaign.journal import sentence
from campaign.models import Entry
from skills.models import Kind
from skills.models.kinds import VOIDABLE
from skills.models.stored import read_roll
from skills.rules import arithmetic
from skills.rules.basics import Outcome
from skills.rules.dice import Faces
from skills.rules.rolls import Roll, Visibility
from skills.rules.sheets import Roster


@dataclass(frozen=True)
class Result:
    """A roll as one reader sees it. Of a blind roll a player has the name, and the skill if they knew it."""

    name: str
    visibility: Visibility
    skill: str = ""
    working: str = ""
    outcome: Outcome | None = None
    faces: Faces = ()
    their_faces: Faces = ()
    sides: int = 0
    total: int | None = None
    note: str = ""
    marks: tuple[str, ...] = ()
    corrections: tuple[str, ...] = ()
    concealed: bool = False
    open_tie: bool = False

    @property
    def text(self) -> str:
        heading = ", ".join(filter(None, (self.name, self.skill)))
        return ": ".join(filter(None, (heading, self.working, self.outcome)))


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
    result: Result | None = None

    @property
    def voidable(self) -> bool:
        return self.kind in VOIDABLE and not self.void


def line_of(entry: Entry, roster: Roster, almanac: Almanac) -> Line:
    result, void = None, entry.voided_by_id is not None
    if entry.kind == Kind.ROLL:
        result = result_of(read_roll(entry.data), secrets=roster.secrets)
        text, void = result.text, void and (roster.secrets or result.visibility != Visibility.BLIND)
    else:
        text = sentence(entry.says, almanac.date, roster.characters)
    character = entry.subject if entry.subject in roster.characters else ""
    restorable = entry.kind in (*VOIDABLE, Kind.CALL) if void else "closes" in entry.data
    return Line(
        entry.uid, entry.kind, entry.day, entry.batch, entry.actor_name, text, character, void, restorable, result
    )


def result_of(roll: Roll, *, secrets: bool) -> Result:
    check, side = roll.check, roll.check.side
    if roll.visibility == Visibility.BLIND and not secrets:
        return Result(side.name, roll.visibility, side.skill if roll.by_player else "", "rolled blind")
    veiled = roll.hide_target and not secrets
    if veiled:
        roll = _without_what_betrays_the_target(roll)
    marks = {
        roll.visibility.value: roll.visibility != Visibility.PUBLIC,
        "hidden target": roll.hide_target and secrets,
        "real dice": roll.typed,
        "in training": roll.in_training,
        "overruled": roll.overruled,
        "rerolled": roll.rerolled,
    }
    return Result(
        name=side.name,
        visibility=roll.visibility,
        skill=side.skill,
        working=arithmetic.working(check, roll.faces, roll.their_faces, hide_target=veiled),
        outcome=roll.outcome,
        faces=roll.faces,
        their_faces=roll.their_faces,
        sides=check.dice.sides if check.dice else 0,
        total=check.total(sum(roll.faces)) if check.dice else None,
        note=roll.note,
        marks=tuple(mark for mark, applies in marks.items() if applies),
        corrections=roll.corrections,
        concealed=roll.hide_target or roll.visibility != Visibility.PUBLIC,
        open_tie=roll.outcome == Outcome.TIE and not roll.rerolled,
    )


def _without_what_betrays_the_target(roll: Roll) -> Roll:
    """Any verdict on a contest says something of the opponent's total, and a tie says all of it, so there is none."""
    roll = replace(roll, corrections=())
    if roll.check.opponent:
        return replace(roll, their_faces=(), outcome=None, overruled=False, rerolled=False)
    return roll
