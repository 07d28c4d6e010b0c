"""The record of what the dice did, and who may see it."""

from dataclasses import dataclass
from enum import StrEnum

from skills.rules.checks.dice import Faces
from skills.rules.checks.result_lists import ResultList, result_for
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

    One of the `referees_own` has a `verdict` in place of an outcome. Its side bears the roll's name, and the id of any
    character whose modifier is its bonus. With `hide_target`, players see its result and none of its arithmetic.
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
    referees_own: bool = False
    results: ResultList = ()
    # The name of the saved check that made it, if one did.
    name: str = ""
    # The id of the tie that this rolls again, if it does.
    rematch_of: str = ""
    # How many turns of the day had passed.
    turn: int = 0
    # Whether a place made it, as a turn or a day passed there.
    by_a_place: bool = False
    # Whether it was made because an earlier roll of its batch came up.
    follows: bool = False
    # What it brings if it comes up, such as `food for 4 (1d6)`.
    yields: str = ""

    @property
    def stands_alone(self) -> bool:
        """It shares no dice and no terms with the other rolls of its batch."""
        return self.referees_own or self.by_a_place

    @property
    def comes_up(self) -> bool:
        """A chance happens, a check succeeds or a hazard strikes. Dice with no chance always come up."""
        if self.referees_own:
            return self.happens is not False
        return self.outcome == (Outcome.FAILURE if self.check.hazard else Outcome.SUCCESS)

    @property
    def total(self) -> int | None:
        dice = self.check.dice
        return self.check.total(dice.natural(self.faces)) if dice else None

    @property
    def happens(self) -> bool | None:
        """For the referee's own roll of a chance, whether it came up."""
        if not self.referees_own or self.check.number is None:
            return None
        return self.check.outcome(self.faces) == Outcome.SUCCESS

    @property
    def verdict(self) -> str:
        """Yes or No for the referee's own roll of a chance, and otherwise what any list gives for the total."""
        if self.happens is not None:
            return "Yes" if self.happens else "No"
        result = result_for(self.results, self.total or 0)
        return result.text if result else ""
