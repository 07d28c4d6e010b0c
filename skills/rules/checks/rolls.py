"""The record of what the dice did, and who may see it."""

from dataclasses import dataclass
from enum import StrEnum

from skills.rules.checks.dice import Faces
from skills.rules.checks.verdict import Check, Outcome


class Visibility(StrEnum):
    """From the most open to the most closed."""

    PUBLIC = "public"
    PRIVATE = "private"
    BLIND = "blind"
    SECRET = "secret"


def most_closed(*visibilities: Visibility) -> Visibility:
    return max(visibilities, key=list(Visibility).index)


@dataclass(frozen=True)
class Roll:
    """A roll with all its parts, so that no later change to a sheet or a setting can alter it.

    `by_player` is set when the character's player saw the skill: they rolled it, or were asked to.
    """

    check: Check
    faces: Faces = ()
    their_faces: Faces = ()
    outcome: Outcome | None = None
    visibility: Visibility = Visibility.PUBLIC
    hide_target: bool = False
    note: str = ""
    typed: bool = False
    called: bool = False
    by_player: bool = False
    in_training: bool = False
    overruled: bool = False
    rerolled: bool = False
    corrections: tuple[str, ...] = ()
