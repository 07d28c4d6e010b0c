"""Ranks that are set directly, and the other sources that a rank can have."""

from dataclasses import dataclass
from enum import StrEnum

from skills.rules.systems.ranks import Rank


class Source(StrEnum):
    OPENING = "opening"
    REFEREE = "referee"
    PICK = "pick"
    TRAINING = "training"
    BACKGROUND = "background"
    CLASS = "class"


@dataclass(frozen=True)
class Grant:
    """A rank set directly. It silences a background or class up to `overrules`, so a referee can lower any rank."""

    order: int
    day: int | None
    character: str
    skill: str
    rank: Rank
    source: Source
    overrules: Rank = Rank.UNSKILLED
