"""The `data` of journal entries other than rolls, on the terms that `campaign.codec` sets down."""

from typing import Literal, Self

from django.db.models import Q
from pydantic import BaseModel, ConfigDict, Field

from campaign.codec import Json
from skills.rules import MOST_TIMERS, Clock, Timer


class EntryData(BaseModel):
    """A field that was given is written even if it is empty, because queries go by which keys an entry has."""

    model_config = ConfigDict(extra="forbid", populate_by_name=True)

    version: Literal[1] = 1

    def as_json(self) -> Json:
        return {"version": self.version, **self.model_dump(mode="json", by_alias=True, exclude_unset=True)}


class StoredMove(EntryData):
    """The data of a `Kind.TIME` entry."""

    from_day: int = Field(validation_alias="from", serialization_alias="from")
    to_day: int = Field(validation_alias="to", serialization_alias="to")


class StoredGift(EntryData):
    """The data of each of a gift's two `Kind.GOLD` entries. `counterpart` is the id of the other character."""

    counterpart: str


class StoredPurse(EntryData):
    """The data of a `Kind.PURSE` or `Kind.OPENING_XP` entry: the opening figure that it replaced, or None for paper."""

    was: int | None


class StoredGain(EntryData):
    """The data of a `Kind.GAIN` entry: a skill's id and the rank trained to, a rank by table, or a project's id."""

    skill: str = ""
    rank: int = 0
    # The first release's only table was the thieves', and it did not list the skills.
    table_rank: int = Field(default=0, validation_alias="thievery", serialization_alias="thievery")
    table_skills: tuple[str, ...] = ()
    project: str = ""


class StoredReversal(EntryData):
    """The data of a `Kind.UNDO`, `Kind.VOID` or `Kind.CALENDAR` entry: what it changed, so that it can be undone."""

    # The day before it moved the date, if it did.
    from_day: int | None = Field(default=None, validation_alias="from", serialization_alias="from")
    # The calendar and the epoch that it replaced, if it did.
    calendar: Json | None = None
    epoch: int = 0
    # The opening purses and opening experience that it replaced, by the character's id.
    purses: dict[str, int | None] = {}
    opening_xp: dict[str, int | None] = {}
    # The id of each entry that it made stand again, with the id of the entry that had voided it.
    revived: dict[str, str] = {}


class StoredClosing(EntryData):
    """The data of an entry that approves, declines or withdraws a request. It `closes` the entry of that id."""

    closes: str = ""


class StoredNote(EntryData):
    """`day` is the day that the note is on. Its entry bears the day of writing, and says who may see it."""

    day: int
    text: str


class StoredRoute(EntryData):
    """The data of a `Kind.PLACE` or `Kind.TRAVEL` entry: where it leaves the party. The latest that stands holds.

    `place` is a name, and `guide` a character's id. `travelled` counts the days since the place was chosen.
    """

    place: str = ""
    guide: str = ""
    travelled: int = Field(default=0, ge=0)
    # The name of another referee who took a step at the same moment.
    crossed: str = ""


class StoredClock(EntryData):
    """The data of a `Kind.TURN` or `Kind.TIMER` entry: the clock as it leaves it, secret timers and all.

    The latest that stands holds, unless the date has moved since. So no turn is ever counted again.
    """

    turn: int = Field(ge=0)
    rested: int = Field(default=0, ge=0)
    timers: tuple[Timer, ...] = Field(default=(), max_length=MOST_TIMERS)
    # How many turns passed. For a timer that ran out, they are those of the advance in which it did.
    passed: int = Field(default=0, ge=0)
    crossed: str = ""

    @classmethod
    def of(cls, clock: Clock, *, passed: int = 0, crossed: str = "") -> Self:
        return cls(turn=clock.turn, rested=clock.rested, timers=clock.timers, passed=passed, crossed=crossed)

    @property
    def clock(self) -> Clock:
        return Clock(self.turn, self.rested, self.timers)


# Of the `Kind.UNDO` notes, only that of an undo records a reversal. That of a redo has no data.
HOLDS_A_REVERSAL = Q(data__has_key="revived")
IS_GAIN_BY_TABLE = Q(data__thievery__gt=0)


def is_gain_in(skill: str) -> Q:
    return Q(data__skill=skill)
