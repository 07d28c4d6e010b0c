"""A frozen description of a check, and the one verdict that rolls, real dice and odds all go through."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from skills.rules.checks.chances import Certain, Chance, Term
from skills.rules.checks.dice import Dice, Edge, Faces
from skills.rules.systems.ranks import UNRANKED, Rank

# The label of a situational modifier that was given no reason.
UNEXPLAINED = "modifier"


class Outcome(StrEnum):
    SUCCESS = "success"
    TIE = "tie"
    FAILURE = "failure"


class Naturals(StrEnum):
    """What the worst and the best natural totals do to the system's roll against a number."""

    NONE = "none"
    WORST = "worst"
    BOTH = "both"
    SECOND_DIE = "second-die"


class Resisted(StrEnum):
    """In a contest of own chances, whose skill is the one that the other's resists, as sneaking is by listening."""

    NEITHER = "neither"
    SIDE = "side"
    OPPONENT = "opponent"


@dataclass(frozen=True)
class Alone:
    """The terms of the check that one side of a contest would make with no opponent. `Check` says what they mean."""

    chance: Chance
    bonus: int = 0
    bonus_name: str = ""
    naturals: Naturals = Naturals.NONE
    certain: Certain | None = None

    @classmethod
    def of(cls, check: "Check") -> "Alone":
        return cls(check.chance, check.bonus, check.bonus_name, check.naturals, check.certain)


@dataclass(frozen=True)
class Side:
    """Someone making the system's own roll, as they stood at that moment. A foe has no `character`.

    In a contest under a system that rolls low, `goal` holds the number that this side rolls under. In a contest of
    own chances, this side makes the check that it would make `alone`.
    """

    name: str
    dice: Dice
    rank: Rank = UNRANKED
    rank_name: str = ""
    skill: str = ""
    terms: tuple[Term, ...] = ()
    modifier: int = 0
    reason: str = ""
    character: str = ""
    ability: str = ""
    goal: Chance | None = None
    edge: Edge | None = None
    alone: Alone | None = None

    @cached_property
    def own_check(self) -> "Check":
        """This side's part in a contest, with no opponent: its own chance, or else a roll for a total."""
        return Check(replace(self, alone=None), **vars(self.alone)) if self.alone else Check(self)

    @property
    def contest_dice(self) -> Dice:
        dice = self.own_check.dice
        assert dice, "A check that needs no roll has no number, and so is never part of a contest."
        return dice

    @property
    def situation(self) -> Term:
        return Term(self.modifier, self.reason or UNEXPLAINED)

    def help_against(self, chance: Chance | None) -> list[Term]:
        """The rank's addition, the ability's modifier and the situation's, leaving out any that is 0."""
        counted_already = self.ability.upper() if chance and chance.is_score else None
        terms = [term for term in self.terms if term.label != counted_already]
        return [term for term in (*terms, self.situation) if term.amount]

    @cached_property
    def help(self) -> list[Term]:
        return self.help_against(self.goal)

    @cached_property
    def all_help(self) -> int:
        return sum_of(self.help)

    def contest_score(self, natural: int) -> int:
        """The total, or when rolling low how far the dice are under this side's number. The higher score wins."""
        if self.goal is None:
            return natural + self.all_help
        return (self.goal.number or 0) + self.all_help - natural


@dataclass(frozen=True)
class Check:
    """`bonus` is what a rank adds to a chance that has its own dice, and `bonus_name` names that rank if it is not
    the side's. With `top_face`, the best natural total beats the worst in a contest.
    """

    side: Side
    chance: Chance = Chance()  # noqa: RUF009 (it is frozen)
    hazard: bool = False
    bonus: int = 0
    lowered: bool = False
    opponent: Side | None = None
    top_face: bool = False
    naturals: Naturals = Naturals.NONE
    bonus_name: str = ""
    certain: Certain | None = None
    resisted: Resisted = Resisted.NEITHER

    @property
    def characters(self) -> list[str]:
        return [side.character for side in (self.side, self.opponent) if side and side.character]

    @property
    def rolls_low(self) -> bool:
        return self.chance.low or self.side.goal is not None

    @cached_property
    def dice(self) -> Dice | None:
        """The dice to throw, which are none for a check that succeeds by itself."""
        if self.chance.automatic:
            return None
        if self.opponent:
            return self.side.contest_dice
        return self._dice_of_one_throw.with_edge(self.side.edge, low_is_better=self.rolls_low != self.hazard)

    @property
    def _dice_of_one_throw(self) -> Dice:
        if self.chance.dice:
            return self.chance.dice
        if self.foregone is None:
            return self.side.dice
        # Both dice must show the face that upsets the result, which is to say that the other die is the one kept.
        keeps_lowest = self.rolls_low == (self.foregone == Outcome.SUCCESS)
        return Dice(2, self.side.dice.sides, keep=1, keeps_lowest=keeps_lowest)

    @cached_property
    def foregone(self) -> Outcome | None:
        """Under the second-die rule, the outcome that one die would have whatever it showed."""
        if self.naturals != Naturals.SECOND_DIE:
            return None
        worst, best = self._own_extremes
        outcome = self.by_the_numbers(worst)
        return outcome if outcome == self.by_the_numbers(best) else None

    @cached_property
    def help(self) -> list[Term]:
        if self.chance.dice is None:
            return self.side.help_against(self.side.goal or self.chance)
        bonus_name = (self.bonus_name or self.side.rank_name) + (" (lowered)" if self.lowered else "")
        from_rows = self.chance.own.additions if self.chance.own else ()
        return [term for term in (*from_rows, Term(self.bonus, bonus_name), self.side.situation) if term.amount]

    @cached_property
    def shifts(self) -> list[Term]:
        """What moves the number: help widens a roll-low chance and narrows a hazard."""
        if not (self.rolls_low or self.hazard):
            return []
        sign = -1 if self.rolls_low and self.hazard else 1
        return [Term(term.amount * sign, term.label) for term in self.help]

    @cached_property
    def additions(self) -> list[Term]:
        """What is added to the dice."""
        flat = [Term(self.chance.dice.add, "")] if self.chance.dice and self.chance.dice.add else []
        return flat if self.rolls_low or self.hazard else flat + self.help

    @cached_property
    def number(self) -> int | None:
        if self.chance.number is None:
            return None
        return self.chance.number + sum_of(self.shifts)

    def total(self, natural: int) -> int:
        if self.side.alone:
            return self.side.own_check.total(natural)
        return natural + sum_of(self.additions)

    def extremes(self, dice: Dice) -> tuple[int, int]:
        """The worst natural total of these dice, and the best."""
        return (dice.highest, dice.lowest) if self.rolls_low else (dice.lowest, dice.highest)

    @cached_property
    def _own_extremes(self) -> tuple[int, int]:
        """The odds of a contest ask for thousands of verdicts, so these are worked out once."""
        return self.extremes(self.side.dice)

    def naturals_of(self, faces: Faces, their_faces: Faces = ()) -> tuple[int, int]:
        """The natural totals of this side and of the opponent, which are 0 where there are no dice."""
        ours = self.dice.natural(faces) if self.dice else 0
        theirs = self.opponent.contest_dice.natural(their_faces) if self.opponent else 0
        return ours, theirs

    def outcome(self, faces: Faces, their_faces: Faces = ()) -> Outcome | None:
        return self.verdict(*self.naturals_of(faces, their_faces))

    def verdict(self, natural: int, theirs: int = 0) -> Outcome | None:
        """The outcome when the dice show these natural totals, or None when only a total was asked for."""
        if self.chance.automatic:
            return Outcome.SUCCESS
        if self.opponent and self.opponent.alone:
            return self._by_own_chances(self.side.own_check, natural, self.opponent.own_check, theirs)
        return self.by_the_dice_alone(natural, theirs) or self.by_the_numbers(natural, theirs)

    def _by_own_chances(self, ours: "Check", natural: int, other: "Check", theirs: int) -> Outcome:
        we_succeed = ours.verdict(natural) == Outcome.SUCCESS
        they_succeed = other.verdict(theirs) == Outcome.SUCCESS
        if self.resisted == Resisted.SIDE:
            we_win = we_succeed or (other.chance.own is not None and not they_succeed)
        elif self.resisted == Resisted.OPPONENT:
            we_win = not they_succeed and (ours.chance.own is None or we_succeed)
        elif we_succeed == they_succeed:
            return Outcome.TIE
        else:
            we_win = we_succeed
        return Outcome.SUCCESS if we_win else Outcome.FAILURE

    def by_the_numbers(self, natural: int, theirs: int = 0) -> Outcome | None:
        if self.opponent:
            lead = self.side.contest_score(natural) - self.opponent.contest_score(theirs)
            if lead == 0:
                return Outcome.TIE
            return Outcome.SUCCESS if lead > 0 else Outcome.FAILURE
        if self.number is None:
            return None
        total = self.total(natural)
        happens = total <= self.number if self.rolls_low else total >= self.number
        return Outcome.SUCCESS if happens != self.hazard else Outcome.FAILURE

    def by_the_dice_alone(self, natural: int, theirs: int = 0) -> Outcome | None:
        """The outcome that a rule about natural totals decides, whatever the numbers say."""
        if self.certain:
            worst, best = self.extremes(self.chance.dice or self.side.dice)
            if abs(natural - worst) < self.certain.fails:
                return Outcome.FAILURE
            if abs(natural - best) < self.certain.succeeds:
                return Outcome.SUCCESS
        worst, best = self._own_extremes
        if natural not in (worst, best):
            return None
        if self.opponent and self.top_face:
            their_worst, their_best = self.extremes(self.opponent.dice)
            if natural == best and theirs == their_worst:
                return Outcome.SUCCESS
            if natural == worst and theirs == their_best:
                return Outcome.FAILURE
        if natural == worst and (self.naturals in (Naturals.WORST, Naturals.BOTH) or self.foregone):
            return Outcome.FAILURE
        if natural == best and (self.naturals == Naturals.BOTH or self.foregone):
            return Outcome.SUCCESS
        return None


def sum_of(terms: list[Term]) -> int:
    return sum(term.amount for term in terms)
