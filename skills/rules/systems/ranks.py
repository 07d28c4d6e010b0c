"""The rungs of a skill."""

from enum import IntEnum


class Rank(IntEnum):
    """Simple Skills uses the first two, as untrained and trained."""

    UNSKILLED = 0
    SKILLED = 1
    EXPERT = 2
    MASTER = 3
