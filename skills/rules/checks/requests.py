"""A check as it is asked for, before any sheet is consulted."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from skills.rules.checks.dice import Edge, Faces
from skills.rules.checks.rolls import Visibility
from skills.rules.checks.verdict import Side
from skills.rules.systems.abilities import NO_ABILITY


@dataclass(frozen=True)
class Throw:
    """An opponent's one roll, which everyone who meets that opponent must beat."""

    side: Side
    faces: Faces
    real_dice: bool = False


@dataclass(frozen=True)
class Entrant:
    """One side as it was asked for: a character, or else a foe's name and rank.

    `faces` are those of real dice. The opponent in a called check has `thrown` before anyone answers.
    `hidden` says that the character was hidden when the check was asked, which keeps their part of it secret.
    """

    character: str = ""
    skill: str = ""
    ability: str | None = None
    modifier: int = 0
    reason: str = ""
    faces: Faces | None = None
    name: str = ""
    rank: str = ""
    thrown: Throw | None = None
    hidden: bool = False
    edge: Edge | None = None

    @classmethod
    def of(cls, side: Side) -> "Entrant":
        """Asks again for what this side rolled, with the sheet as it is now."""
        ability = side.ability or NO_ABILITY
        return cls(
            side.character,
            side.skill,
            ability,
            side.modifier,
            side.reason,
            name=side.name,
            rank=side.rank_name,
            edge=side.edge,
        )


@dataclass(frozen=True)
class Attempt:
    """One character's part in a check. `bonus` lowers what their rank adds to a module's chance.

    `difficulty` is one of the system's, or `easier` or `harder`.
    """

    entrant: Entrant
    chance: str = ""
    hazard: bool = False
    bonus: int | None = None
    difficulty: str = ""


@dataclass(frozen=True)
class CheckRequest:
    """Everyone attempting rolls once, and so does every opponent; each attempt then meets each opponent.

    A roll, a call, a repeat and a saved check all hold one of these. A saved check's one attempt names no character.

    `for_anyone` is what was asked of the whole group, before any one character's own chance or modifier.
    `visibility` is the most open that the check may be. A skill's mark closes it, unless a referee `opens_marks`.
    """

    attempts: tuple[Attempt, ...]
    opponents: tuple[Entrant, ...] = ()
    visibility: Visibility = Visibility.PUBLIC
    hide_target: bool = False
    note: str = ""
    for_anyone: Attempt | None = None
    opens_marks: bool = False
    # The name of the saved check that it was made from, if any.
    name: str = ""

    @property
    def entrants(self) -> list[Entrant]:
        return [*(attempt.entrant for attempt in self.attempts), *self.opponents]

    def with_each_entrant(self, change: Callable[[Entrant], Entrant]) -> "CheckRequest":
        def changed(attempt: Attempt) -> Attempt:
            return replace(attempt, entrant=change(attempt.entrant))

        return replace(
            self,
            attempts=tuple(map(changed, self.attempts)),
            opponents=tuple(map(change, self.opponents)),
            for_anyone=changed(self.for_anyone) if self.for_anyone else None,
        )

    @property
    def is_against_the_hidden(self) -> bool:
        return bool(self.opponents) and all(opponent.hidden for opponent in self.opponents)
