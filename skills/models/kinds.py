"""The kinds of journal entry."""

from enum import StrEnum

from campaign.journal.writing import CALENDAR_KIND, TABLE_KIND


class Kind(StrEnum):
    ROLL = "roll"
    REFEREE_ROLL = "referee-roll"
    CALL = "call"
    CORRECTION = "correction"
    CHARACTER = "character"
    RANK = "rank"
    GAIN = "gain"
    LAPSE = "lapse"
    CHANCES = "chances"
    TRAINING = "training"
    REQUEST = "request"
    ABSENCE = "absence"
    GOLD = "gold"
    PURSE = "purse"
    NOTE = "note"
    EXPERIENCE = "experience"
    TIME = "time"
    CALENDAR = CALENDAR_KIND
    RULES = "rules"
    VOID = "void"
    UNDO = "undo"
    TABLE = TABLE_KIND


# Entries of these kinds hold a `StoredRoll`. Only the first is by a character, as programs that read the API expect.
ROLLS = (Kind.ROLL, Kind.REFEREE_ROLL)
# Entries of these kinds carry dated facts.
VOIDABLE = (Kind.RANK, Kind.TRAINING, Kind.ABSENCE, Kind.NOTE, Kind.GOLD, Kind.EXPERIENCE)
UNDOABLE = (*VOIDABLE, Kind.PURSE, Kind.TIME, Kind.CALENDAR, Kind.RULES, Kind.VOID)
