"""What became of one request to Discord."""

from dataclasses import dataclass
from enum import Enum, auto


class Outcome(Enum):
    ARRIVED = auto()
    TOLD_TO_WAIT = auto()
    TRY_AGAIN = auto()
    GIVE_UP = auto()
    STOP = auto()


@dataclass(frozen=True)
class Delivery:
    """`wait` is the seconds that Discord asks for before the next request. A global one binds every webhook."""

    outcome: Outcome
    error: str = ""
    wait: float = 0
    is_global: bool = False
