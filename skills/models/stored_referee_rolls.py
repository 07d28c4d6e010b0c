"""The JSON in which the referee's own roll is kept as it was asked, on the terms that `stored.py` sets down."""

from typing import Self

from skills.models.stored import Json, StoredResult, StoredVisibility, Versioned
from skills.rules import RefereeRollRequest, Visibility


class StoredRefereeRequest(Versioned):
    """It is kept to be repeated, so it has neither real dice nor a note."""

    name: str
    roll: str
    results: tuple[StoredResult, ...] = ()
    modifier: int = 0
    ability: str = ""
    character: str = ""
    visibility: StoredVisibility = "secret"

    @classmethod
    def of(cls, request: RefereeRollRequest) -> Self:
        return cls(
            name=request.name,
            roll=request.roll,
            results=tuple(map(StoredResult.of, request.results)),
            modifier=request.modifier,
            ability=request.ability,
            character=request.character,
            visibility=request.visibility.value,
        )

    def read(self) -> RefereeRollRequest:
        return RefereeRollRequest(
            name=self.name,
            roll=self.roll,
            results=tuple(result.read() for result in self.results),
            modifier=self.modifier,
            ability=self.ability,
            character=self.character,
            visibility=Visibility(self.visibility),
        )


def read_referee_request(data: Json) -> RefereeRollRequest:
    return StoredRefereeRequest.model_validate(data).read()


def write_referee_request(request: RefereeRollRequest) -> Json:
    return StoredRefereeRequest.of(request).as_json()
