"""The JSON in which a check is kept as it was asked, on the terms that `stored.py` sets down."""

from typing import Self

from skills.models.stored import Json, Stored, StoredSide, StoredVisibility, Versioned
from skills.rules import Attempt, CheckRequest, Entrant, Throw, Visibility


class StoredThrow(Stored):
    side: StoredSide
    faces: tuple[int, ...]
    real_dice: bool = False

    @classmethod
    def of(cls, throw: Throw) -> Self:
        return cls(side=StoredSide.of(throw.side), faces=throw.faces, real_dice=throw.real_dice)

    def read(self) -> Throw:
        return Throw(side=self.side.read(), faces=self.faces, real_dice=self.real_dice)


class StoredEntrant(Stored):
    character: str = ""
    skill: str = ""
    ability: str | None = None
    modifier: int = 0
    reason: str = ""
    faces: tuple[int, ...] | None = None
    name: str = ""
    rank: str = ""
    thrown: StoredThrow | None = None
    hidden: bool = False

    @classmethod
    def of(cls, entrant: Entrant) -> Self:
        return cls(
            character=entrant.character,
            skill=entrant.skill,
            ability=entrant.ability,
            modifier=entrant.modifier,
            reason=entrant.reason,
            faces=entrant.faces,
            name=entrant.name,
            rank=entrant.rank,
            thrown=StoredThrow.of(entrant.thrown) if entrant.thrown else None,
            hidden=entrant.hidden,
        )

    def read(self) -> Entrant:
        return Entrant(
            character=self.character,
            skill=self.skill,
            ability=self.ability,
            modifier=self.modifier,
            reason=self.reason,
            faces=self.faces,
            name=self.name,
            rank=self.rank,
            thrown=self.thrown.read() if self.thrown else None,
            hidden=self.hidden,
        )


class StoredOpposition(Versioned):
    opponents: tuple[StoredEntrant, ...] = ()

    @classmethod
    def of(cls, opponents: tuple[Entrant, ...]) -> Self:
        return cls(opponents=tuple(map(StoredEntrant.of, opponents)))

    def read(self) -> tuple[Entrant, ...]:
        return tuple(opponent.read() for opponent in self.opponents)


class StoredAttempt(Stored):
    entrant: StoredEntrant
    chance: str = ""
    hazard: bool = False
    bonus: int | None = None

    @classmethod
    def of(cls, attempt: Attempt) -> Self:
        entrant = StoredEntrant.of(attempt.entrant)
        return cls(entrant=entrant, chance=attempt.chance, hazard=attempt.hazard, bonus=attempt.bonus)

    def read(self) -> Attempt:
        return Attempt(entrant=self.entrant.read(), chance=self.chance, hazard=self.hazard, bonus=self.bonus)


class StoredRequest(Versioned):
    attempts: tuple[StoredAttempt, ...]
    opponents: tuple[StoredEntrant, ...] = ()
    visibility: StoredVisibility = "public"
    hide_target: bool = False
    note: str = ""
    for_anyone: StoredAttempt | None = None

    @classmethod
    def of(cls, request: CheckRequest) -> Self:
        return cls(
            attempts=tuple(map(StoredAttempt.of, request.attempts)),
            opponents=tuple(map(StoredEntrant.of, request.opponents)),
            visibility=request.visibility.value,
            hide_target=request.hide_target,
            note=request.note,
            for_anyone=StoredAttempt.of(request.for_anyone) if request.for_anyone else None,
        )

    def read(self) -> CheckRequest:
        return CheckRequest(
            attempts=tuple(attempt.read() for attempt in self.attempts),
            opponents=tuple(opponent.read() for opponent in self.opponents),
            visibility=Visibility(self.visibility),
            hide_target=self.hide_target,
            note=self.note,
            for_anyone=self.for_anyone.read() if self.for_anyone else None,
        )


def read_opposition(data: Json) -> tuple[Entrant, ...]:
    return StoredOpposition.model_validate(data).read()


def write_opposition(opponents: tuple[Entrant, ...]) -> Json:
    return StoredOpposition.of(opponents).as_json()


def read_request(data: Json) -> CheckRequest:
    return StoredRequest.model_validate(data).read()


def write_request(request: CheckRequest) -> Json:
    return StoredRequest.of(request).as_json()
