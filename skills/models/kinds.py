"""The kinds of journal entry, in one table. The log, undo, rewinding, Discord and the campaign file all go by it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from django.db.models import TextChoices

from campaign.codec import Codec
from campaign.journal.writing import CALENDAR_KIND, TABLE_KIND
from skills.models.entry_data import (
    EntryData,
    StoredClock,
    StoredClosing,
    StoredGain,
    StoredGift,
    StoredMove,
    StoredNote,
    StoredPurse,
    StoredReversal,
    StoredRoute,
)
from skills.models.stored import ROLL_JSON
from skills.rules import Roll


class Filter(TextChoices):
    """What the log can be narrowed to."""

    ROLL = "roll", "Rolls"
    RANK = "rank", "Ranks"
    TRAINING = "training", "Training"
    GOLD = "gold", "Gold and experience"
    NOTE = "note", "Notes"
    TIME = "time", "Time and undo"
    CHARACTER = "character", "Characters"
    TABLE = "table", "The table"


@dataclass(frozen=True)
class Traits:
    noun: str = "entry"
    filters: tuple[Filter, ...] = ()
    # The shape of its data. An entry may have none, unless its kind `needs_data`.
    data: type[EntryData] | Codec[Roll] | None = None
    needs_data: bool = False
    # It carries a dated fact. It can be voided, restored and undone, and a rewind past its day voids it.
    voidable: bool = False
    # Undo takes it back, although it cannot be voided by itself.
    undoable: bool = False
    # A rewind past its day voids it, although it cannot be voided by itself.
    rewound: bool = False
    # It counts towards the changes that a player may make in a day. Rolls have a limit of their own.
    rationed: bool = False
    # Only the full log shows it, and not the table or a sheet.
    housekeeping: bool = False
    # Whoever's change gave rise to it is told it in their notice.
    news: bool = False
    # It goes to Discord, if every player may see it.
    posted: bool = False


def _of_an_expedition(noun: str, data: type[EntryData]) -> Traits:
    """Each holds all that the ones before it led to, so they are taken back only from the latest."""
    return Traits(noun, (Filter.TIME,), data, needs_data=True, undoable=True, rewound=True)


class Kind(StrEnum):
    """Each row gives the name under which its entries are stored, which never changes, and then its traits."""

    traits: Traits

    def __new__(cls, name: str, traits: Traits | None = None) -> Self:
        kind = str.__new__(cls, name)
        kind._value_ = name
        kind.traits = traits or Traits()
        return kind

    ROLL = "roll", Traits("roll", (Filter.ROLL,), ROLL_JSON, needs_data=True, posted=True)
    REFEREE_ROLL = "referee-roll", Traits("roll", (Filter.ROLL,), ROLL_JSON, needs_data=True, posted=True)
    CALL = "call", Traits("call", (Filter.ROLL,), posted=True)
    CORRECTION = "correction", Traits("correction", (Filter.ROLL,), posted=True)
    CHARACTER = "character", Traits("change to a character", (Filter.CHARACTER,), rationed=True, housekeeping=True)
    LEVEL = "level", Traits("change of level", (Filter.CHARACTER,), news=True)
    LEVEL_GRANT = "level-grant", Traits("level", (Filter.CHARACTER,), voidable=True, news=True, posted=True)
    RANK = "rank", Traits("rank grant", (Filter.RANK,), voidable=True, rationed=True)
    GAIN = "gain", Traits("gain", (Filter.RANK, Filter.TRAINING), StoredGain, news=True, posted=True)
    # Only a lapse that an earlier release wrote has data.
    LAPSE = "lapse", Traits("lapse", (Filter.RANK, Filter.TRAINING), StoredGain, news=True, posted=True)
    CHANCES = "chances", Traits("change of chances", (Filter.RANK,))
    TRAINING = "training", Traits("training record", (Filter.TRAINING,), StoredClosing, voidable=True)
    REQUEST = "request", Traits("request", (Filter.TRAINING,), StoredClosing, rationed=True)
    ABSENCE = "absence", Traits("absence", (Filter.CHARACTER,), voidable=True)
    GOLD = "gold", Traits("payment", (Filter.GOLD,), StoredGift, voidable=True, rationed=True)
    PURSE = (
        "purse",
        Traits("purse", (Filter.GOLD,), StoredPurse, needs_data=True, undoable=True, rationed=True, housekeeping=True),
    )
    OPENING_XP = (
        "opening-xp",
        Traits("total of experience", (Filter.GOLD,), StoredPurse, needs_data=True, undoable=True, housekeeping=True),
    )
    NOTE = "note", Traits("note", (Filter.NOTE,), StoredNote, needs_data=True, voidable=True)
    EXPERIENCE = "experience", Traits("award", (Filter.GOLD,), voidable=True)
    TIME = "time", Traits("move of the date", (Filter.TIME,), StoredMove, needs_data=True, undoable=True)
    PLACE = "place", _of_an_expedition("choice of place", StoredRoute)
    TRAVEL = "travel", _of_an_expedition("day’s journey", StoredRoute)
    TURN = "turn", _of_an_expedition("passing of turns", StoredClock)
    TIMER = "timer", _of_an_expedition("timer", StoredClock)
    CALENDAR = CALENDAR_KIND, Traits("change of calendar", (Filter.TABLE,), StoredReversal, undoable=True)
    RULES = "rules", Traits("change of rules", (Filter.TABLE,), undoable=True)
    VOID = "void", Traits("voiding", (Filter.TIME,), StoredReversal, undoable=True)
    UNDO = "undo", Traits("undo", (Filter.TIME,), StoredReversal)
    TABLE = TABLE_KIND, Traits("notice", (Filter.TABLE,), housekeeping=True)


# Only the first is by a character, as programs that read the API expect.
ROLLS = (Kind.ROLL, Kind.REFEREE_ROLL)
# A level is set by hand, as a correction, or granted, as a dated fact.
LEVELS = (Kind.LEVEL, Kind.LEVEL_GRANT)
VOIDABLE = tuple(kind for kind in Kind if kind.traits.voidable)
UNDOABLE = tuple(kind for kind in Kind if kind.traits.voidable or kind.traits.undoable)
REWOUND = tuple(kind for kind in Kind if kind.traits.voidable or kind.traits.rewound)
# The entries that tell of an expedition's steps. The rolls that a step made follow its entry, in the same batch.
STEPS = (Kind.TURN, Kind.TRAVEL)
