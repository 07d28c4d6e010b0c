"""The kinds of journal entry, and what the entries of some kinds hold."""

from enum import StrEnum
from typing import Any

from pydantic import TypeAdapter

from campaign.journal import TABLE_KIND
from skills.rules.enrolment import Enrolment
from skills.rules.rolls import Request, Roll


class Kind(StrEnum):
    ROLL = "roll"
    CALL = "call"
    CORRECTION = "correction"
    CHARACTER = "character"
    RANK = "rank"
    GAIN = "gain"
    LAPSE = "lapse"
    TRAINING = "training"
    REQUEST = "request"
    ABSENCE = "absence"
    GOLD = "gold"
    PURSE = "purse"
    TIME = "time"
    VOID = "void"
    UNDO = "undo"
    TABLE = TABLE_KIND


# Entries of these kinds carry dated facts.
VOIDABLE = (Kind.RANK, Kind.TRAINING, Kind.ABSENCE, Kind.GOLD)
UNDOABLE = (*VOIDABLE, Kind.PURSE, Kind.TIME, Kind.VOID)

# These are stored without their defaults: a field may be added to one, but never renamed or given a new default.
ROLL_DATA = TypeAdapter(Roll)
CALL_DATA = TypeAdapter(Request)
REQUEST_DATA = TypeAdapter(Enrolment)
ADAPTERS: dict[type, TypeAdapter[Any]] = {Roll: ROLL_DATA, Request: CALL_DATA, Enrolment: REQUEST_DATA}


def stored(value: Roll | Request | Enrolment) -> dict[str, Any]:
    return dict(ADAPTERS[type(value)].dump_python(value, mode="json", exclude_defaults=True))
