"""Treasure, gifts, and experience for gold spent."""

from decimal import Decimal

from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from skills.api import bodies, replies
from skills.api.base import ApiRequest, idempotent
from skills.rules import from_hundredths
from skills.selectors.experience import experience_accounts
from skills.selectors.parties import roster_of
from skills.services.characters import experience, gold

router = Router(tags=["Gold"])


class Treasure(bodies.Dated):
    amount: int
    shares: dict[str, Decimal] = Field(description="each character’s id, with a number of shares such as 0.5")
    reason: str = Field("", description="what it is a share of")
    remember: bool = Field(False, description="makes these the usual shares, which the pages offer")


class Gift(bodies.Dated):
    giver: str
    taker: str
    amount: int
    reason: str = ""


class ExperienceRate(bodies.Body):
    rate: Decimal = Field(description="XP for each gp spent, or 0 for none")


class Awarding(bodies.Body):
    character: str
    expected: int | None = Field(None, description="refused unless this is what is due")


class SharedOut(TypedDict):
    portions: dict[str, int]
    left: int


class Given(TypedDict):
    giver: replies.Character
    taker: replies.Character


class Earner(TypedDict):
    character: str
    spent: int
    awarded: int
    due: int


class Experience(TypedDict):
    rate: float
    characters: list[Earner]


@router.post("/gold/split", response=SharedOut, summary="Share out treasure")
@idempotent
def gold_split(request: ApiRequest, body: Treasure) -> SharedOut:
    sharing = gold.share_out(member=request.member, **body.model_dump())
    return SharedOut(portions={portion.sheet.id: portion.gold for portion in sharing.portions}, left=sharing.left)


@router.post("/gold/transfer", response=Given, summary="One character gives gold to another")
@idempotent
def gold_transfer(request: ApiRequest, body: Gift) -> Given:
    member = request.member
    gold.give(member=member, **body.model_dump())
    roster = roster_of(member)
    return Given(
        giver=replies.character(member, roster.sheet(body.giver)),
        taker=replies.character(member, roster.sheet(body.taker)),
    )


@router.get("/experience", response=Experience, summary="The experience that is due for gold spent, and awarded")
def experience_read(request: ApiRequest) -> Experience:
    member = request.member
    accounts = experience_accounts(member, roster_of(member))
    earners = [
        Earner(character=id, spent=each.spent, awarded=each.awarded, due=each.due) for id, each in accounts.items()
    ]
    return Experience(rate=float(from_hundredths(member.campaign.experience_rate)), characters=earners)


@router.patch("/experience", response=Experience, summary="Set the rate of experience for gold spent")
@idempotent
def experience_change(request: ApiRequest, body: ExperienceRate) -> Experience:
    experience.set_rate(member=request.member, rate=body.rate)
    return experience_read(request)


@router.post("/experience/awards", response=Experience, summary="Award a character all the experience that is due")
@idempotent
def experience_award(request: ApiRequest, body: Awarding) -> Experience:
    experience.award(member=request.member, **body.model_dump())
    return experience_read(request)
