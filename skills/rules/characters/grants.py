"""The sources that a rank can have, and the ranks that are set directly."""

from dataclasses import dataclass
from enum import StrEnum

from skills.rules.systems.ranks import UNRANKED, Rank


class Source(StrEnum):
    OPENING = "opening"
    REFEREE = "referee"
    PICK = "pick"
    TRAINING = "training"
    BACKGROUND = "background"
    CLASS = "class"
    RACE = "race"
    # A table row that is for everyone.
    RULES = "rules"


@dataclass(frozen=True, slots=True)
class Grant:
    """A rank that was entered, picked or set by the referee.

    What a background, class or race gives is set aside up to the rank `overrules`, so a referee can lower any rank.
    """

    order: int
    day: int | None
    character: str
    skill: str
    rank: Rank
    source: Source
    overrules: Rank = UNRANKED
