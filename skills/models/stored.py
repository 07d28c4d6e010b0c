"""The JSON in which rolls and checks are stored and exported, set down apart from the classes that the rules use.

A field that holds its default here is left out of the JSON. So these names and defaults never change: a change of
meaning takes a new `version`. JSON with no version is the first release's, which is version 1.
"""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from skills.rules import (
    MOST_RANKS,
    Chance,
    Check,
    Dice,
    ListedResult,
    Naturals,
    Outcome,
    OwnSource,
    Roll,
    Side,
    Term,
    Visibility,
)

Json = dict[str, Any]
StoredVisibility = Literal["public", "private", "blind", "secret"]
StoredRank = Annotated[int, Field(ge=0, lt=MOST_RANKS)]


class Stored(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Versioned(Stored):
    """The outermost part of what one column holds."""

    version: Literal[1] = 1

    def as_json(self) -> Json:
        return {"version": self.version, **self.model_dump(mode="json", exclude_defaults=True)}


class StoredDice(Stored):
    count: int
    sides: int
    add: int = 0
    keep: int | None = None
    keeps_lowest: bool = False

    @classmethod
    def of(cls, dice: Dice) -> Self:
        return cls(count=dice.count, sides=dice.sides, add=dice.add, keep=dice.keep, keeps_lowest=dice.keeps_lowest)

    def read(self) -> Dice:
        return Dice(count=self.count, sides=self.sides, add=self.add, keep=self.keep, keeps_lowest=self.keeps_lowest)


class StoredTerm(Stored):
    amount: int
    label: str

    @classmethod
    def of(cls, term: Term) -> Self:
        return cls(amount=term.amount, label=term.label)

    def read(self) -> Term:
        return Term(amount=self.amount, label=self.label)


class StoredOwnSource(Stored):
    words: str
    additions: tuple[StoredTerm, ...] = ()
    bonus_rank: StoredRank | None = None

    @classmethod
    def of(cls, own: OwnSource) -> Self:
        return cls(words=own.words, additions=tuple(map(StoredTerm.of, own.additions)), bonus_rank=own.bonus_rank)

    def read(self) -> OwnSource:
        return OwnSource(self.words, tuple(term.read() for term in self.additions), self.bonus_rank)


class StoredChance(Stored):
    text: str = ""
    dice: StoredDice | None = None
    number: int | None = None
    low: bool = False
    label: str = ""
    automatic: bool = False
    is_score: bool = False
    own: StoredOwnSource | None = None

    @classmethod
    def of(cls, chance: Chance) -> Self:
        return cls(
            text=chance.text,
            dice=StoredDice.of(chance.dice) if chance.dice else None,
            number=chance.number,
            low=chance.low,
            label=chance.label,
            automatic=chance.automatic,
            is_score=chance.is_score,
            own=StoredOwnSource.of(chance.own) if chance.own else None,
        )

    def read(self) -> Chance:
        return Chance(
            text=self.text,
            dice=self.dice.read() if self.dice else None,
            number=self.number,
            low=self.low,
            label=self.label,
            automatic=self.automatic,
            is_score=self.is_score,
            own=self.own.read() if self.own else None,
        )


class StoredSide(Stored):
    name: str
    dice: StoredDice
    rank: StoredRank = 0
    rank_name: str = ""
    skill: str = ""
    terms: tuple[StoredTerm, ...] = ()
    modifier: int = 0
    reason: str = ""
    character: str = ""
    ability: str = ""
    goal: StoredChance | None = None

    @classmethod
    def of(cls, side: Side) -> Self:
        return cls(
            name=side.name,
            dice=StoredDice.of(side.dice),
            rank=side.rank,
            rank_name=side.rank_name,
            skill=side.skill,
            terms=tuple(map(StoredTerm.of, side.terms)),
            modifier=side.modifier,
            reason=side.reason,
            character=side.character,
            ability=side.ability,
            goal=StoredChance.of(side.goal) if side.goal else None,
        )

    def read(self) -> Side:
        return Side(
            name=self.name,
            dice=self.dice.read(),
            rank=self.rank,
            rank_name=self.rank_name,
            skill=self.skill,
            terms=tuple(term.read() for term in self.terms),
            modifier=self.modifier,
            reason=self.reason,
            character=self.character,
            ability=self.ability,
            goal=self.goal.read() if self.goal else None,
        )


class StoredCheck(Stored):
    side: StoredSide
    chance: StoredChance = StoredChance()
    hazard: bool = False
    bonus: int = 0
    lowered: bool = False
    opponent: StoredSide | None = None
    top_face: bool = False
    naturals: Literal["none", "worst", "both", "second-die"] = "none"
    bonus_name: str = ""

    @classmethod
    def of(cls, check: Check) -> Self:
        return cls(
            side=StoredSide.of(check.side),
            chance=StoredChance.of(check.chance),
            hazard=check.hazard,
            bonus=check.bonus,
            lowered=check.lowered,
            opponent=StoredSide.of(check.opponent) if check.opponent else None,
            top_face=check.top_face,
            naturals=check.naturals.value,
            bonus_name=check.bonus_name,
        )

    def read(self) -> Check:
        return Check(
            side=self.side.read(),
            chance=self.chance.read(),
            hazard=self.hazard,
            bonus=self.bonus,
            lowered=self.lowered,
            opponent=self.opponent.read() if self.opponent else None,
            top_face=self.top_face,
            naturals=Naturals(self.naturals),
            bonus_name=self.bonus_name,
        )


class StoredResult(Stored):
    total: int
    text: str

    @classmethod
    def of(cls, result: ListedResult) -> Self:
        return cls(total=result.total, text=result.text)

    def read(self) -> ListedResult:
        return ListedResult(total=self.total, text=self.text)


class StoredRoll(Versioned):
    check: StoredCheck
    faces: tuple[int, ...] = ()
    their_faces: tuple[int, ...] = ()
    outcome: Literal["success", "tie", "failure"] | None = None
    visibility: StoredVisibility = "public"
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
    results: tuple[StoredResult, ...] = ()

    @classmethod
    def of(cls, roll: Roll) -> Self:
        return cls(
            check=StoredCheck.of(roll.check),
            faces=roll.faces,
            their_faces=roll.their_faces,
            outcome=roll.outcome.value if roll.outcome else None,
            visibility=roll.visibility.value,
            hide_target=roll.hide_target,
            note=roll.note,
            typed=roll.typed,
            called=roll.called,
            by_player=roll.by_player,
            in_training=roll.in_training,
            overruled=roll.overruled,
            rerolled=roll.rerolled,
            corrections=roll.corrections,
            referees_own=roll.referees_own,
            results=tuple(map(StoredResult.of, roll.results)),
        )

    def read(self) -> Roll:
        return Roll(
            check=self.check.read(),
            faces=self.faces,
            their_faces=self.their_faces,
            outcome=Outcome(self.outcome) if self.outcome else None,
            visibility=Visibility(self.visibility),
            hide_target=self.hide_target,
            note=self.note,
            typed=self.typed,
            called=self.called,
            by_player=self.by_player,
            in_training=self.in_training,
            overruled=self.overruled,
            rerolled=self.rerolled,
            corrections=self.corrections,
            referees_own=self.referees_own,
            results=tuple(result.read() for result in self.results),
        )


def read_roll(data: Json) -> Roll:
    return StoredRoll.model_validate(data).read()


def write_roll(roll: Roll) -> Json:
    return StoredRoll.of(roll).as_json()
