"""A frozen description of a check, and the one verdict that rolls, real dice and odds all go through."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from skills.rules.checks.chances import Chance
from skills.rules.checks.dice import Dice
from skills.rules.systems.ranks import Rank


class Outcome(StrEnum):
    SUCCESS = "success"
    TIE = "tie"
    FAILURE = "failure"


@dataclass(frozen=True)
class Term:
    amount: int
    label: str


@dataclass(frozen=True)
class Side:
    """Someone making the rule set's own roll, as they stood at that moment. A foe has no `character`."""

    name: str
    dice: Dice
    rank: Rank = Rank.UNSKILLED
    rank_name: str = ""
    skill: str = ""
    terms: tuple[Term, ...] = ()
    modifier: int = 0
    reason: str = ""
    character: str = ""
    ability: str = ""

    @property
    def situation(self) -> Term:
        return Term(self.modifier, self.reason or "modifier")

    @property
    def additions(self) -> list[Term]:
        return [term for term in (*self.terms, self.situation) if term.amount]

    def total(self, natural: int) -> int:
        return natural + sum(term.amount for term in self.additions)


@dataclass(frozen=True)
class Odds:
    success: Fraction
    tie: Fraction
    failure: Fraction


@dataclass(frozen=True)
class Check:
    """`bonus` is what rank adds to a module's chance. With `top_face`, a top face beats a 1 in a contest."""

    side: Side
    chance: Chance = Chance()  # noqa: RUF009 (it is frozen)
    hazard: bool = False
    bonus: int = 0
    lowered: bool = False
    opponent: Side | None = None
    top_face: bool = False

    @property
    def dice(self) -> Dice | None:
        return None if self.chance.automatic else self.chance.dice or self.side.dice

    @property
    def characters(self) -> list[str]:
        return [side.character for side in (self.side, self.opponent) if side and side.character]

    @property
    def _helps(self) -> list[Term]:
        bonus = Term(self.bonus, self.side.rank_name + (" (lowered)" if self.lowered else ""))
        return [term for term in (bonus, self.side.situation) if term.amount]

    @property
    def shifts(self) -> list[Term]:
        """What moves the number: help widens a roll-low chance and narrows a hazard."""
        if not (self.chance.low or self.hazard):
            return []
        sign = -1 if self.chance.low and self.hazard else 1
        return [Term(term.amount * sign, term.label) for term in self._helps]

    @property
    def additions(self) -> list[Term]:
        """What is added to the dice."""
        if self.chance.dice is None:
            return self.side.additions
        flat = [Term(self.chance.dice.add, "")] if self.chance.dice.add else []
        return flat if self.chance.low or self.hazard else flat + self._helps

    @property
    def number(self) -> int | None:
        if self.chance.number is None:
            return None
        return self.chance.number + sum(term.amount for term in self.shifts)

    def total(self, natural: int) -> int:
        return natural + sum(term.amount for term in self.additions)

    def by_top_face(self, natural: int, theirs: int) -> Outcome | None:
        if self.top_face and self.opponent:
            if natural == self.side.dice.highest and theirs == 1:
                return Outcome.SUCCESS
            if theirs == self.opponent.dice.highest and natural == 1:
                return Outcome.FAILURE
        return None

    def verdict(self, natural: int, theirs: int = 0) -> Outcome | None:
        """The outcome when the dice show these natural totals; None when only a total was asked for."""
        if self.chance.automatic:
            return Outcome.SUCCESS
        total = self.total(natural)
        if self.opponent:
            lead = total - self.opponent.total(theirs)
            by_total = Outcome.SUCCESS if lead > 0 else Outcome.FAILURE if lead < 0 else Outcome.TIE
            return self.by_top_face(natural, theirs) or by_total
        if (number := self.number) is None:
            return None
        happens = total <= number if self.chance.low else total >= number
        return Outcome.SUCCESS if happens != self.hazard else Outcome.FAILURE

    def odds(self, theirs: int | None = None) -> Odds | None:
        """Exact odds, or None when there is no verdict. `theirs` is the opponent's natural total, if it is known."""
        our_ways = self.dice.ways() if self.dice else {0: 1}
        their_ways = self.opponent.dice.ways() if self.opponent and theirs is None else {theirs or 0: 1}
        ways: Counter[Outcome | None] = Counter()
        for natural, ways_to_ours in our_ways.items():
            for their_natural, ways_to_theirs in their_ways.items():
                ways[self.verdict(natural, their_natural)] += ways_to_ours * ways_to_theirs
        if None in ways:
            return None
        return Odds(*(Fraction(ways[outcome], ways.total()) for outcome in Outcome))
