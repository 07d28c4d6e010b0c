"""Treasure, gifts, charges and experience."""

from decimal import Decimal

from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from skills.api import bodies, replies
from skills.api.base import ApiRequest, idempotent
from skills.rules import EarnedBy, from_hundredths
from skills.selectors.experience import experience_accounts
from skills.selectors.homecoming import Homecoming
from skills.selectors.parties import roster_of
from skills.services.characters import experience, gold
from skills.services.characters.homecoming import come_home
from skills.services.setup import configuring

router = Router(tags=["Gold"])


class Split(bodies.Dated):
    amount: int
    shares: dict[str, Decimal] = Field(description="each character’s id, with a number of shares such as 0.5")
    reason: str = Field("", description="what it is a share of")


class Treasure(Split):
    remember: bool = Field(False, description="makes these the usual shares, which the pages offer")


class Charges(bodies.Dated):
    amounts: dict[str, int] = Field(description="each character’s id, with the gp that they pay")
    reason: str = Field("", description="upkeep, if absent")
    for_xp: bool = Field(False, description="marks it as spent for experience")
    allow_debt: bool = False
    remember: bool = Field(False, description="makes these the usual charges, which the pages offer")


class Gift(bodies.Dated):
    giver: str
    taker: str
    amount: int
    reason: str = ""


class ExperienceRate(bodies.Body):
    rate: Decimal | None = Field(None, description="XP for each gp, or 0 for none")
    earned_by: EarnedBy | None = None


class Awarding(bodies.Body):
    character: str
    expected: int | None = Field(None, description="refused unless this is what is due")


class Portions(TypedDict):
    portions: dict[str, int]


class SharedOut(Portions):
    left: int


class Given(TypedDict):
    giver: replies.Character
    taker: replies.Character


class Earner(TypedDict):
    character: str
    spent: int
    found: int
    awarded: int
    due: int


class Experience(TypedDict):
    rate: float
    earned_by: str
    characters: list[Earner]


@router.post("/gold/split", response=SharedOut, summary="Share out treasure")
@idempotent
def gold_split(request: ApiRequest, body: Treasure) -> SharedOut:
    asked = Homecoming(treasure=body.amount, **body.model_dump(exclude={"amount"}))
    settled = come_home(member=request.member, asked=asked)
    return SharedOut(portions={portion.sheet.id: portion.gold for portion in settled.portions}, left=settled.left)


@router.post("/experience/split", response=Portions, summary="Share out experience")
@idempotent
def experience_split(request: ApiRequest, body: Split) -> Portions:
    asked = Homecoming(experience=body.amount, **body.model_dump(exclude={"amount"}))
    settled = come_home(member=request.member, asked=asked)
    return Portions(portions={portion.sheet.id: portion.experience for portion in settled.portions})


@router.post("/gold/charge", response=list[replies.Character], summary="Charge several characters, as for upkeep")
@idempotent
def gold_charge(request: ApiRequest, body: Charges) -> list[replies.Character]:
    member = request.member
    terms = body.model_dump(include={"allow_debt", "remember", "day"})
    asked = Homecoming(charges=body.amounts, charged_for=body.reason, charges_earn=body.for_xp, **terms)
    come_home(member=member, asked=asked)
    return [replies.character(member, roster_of(member).sheet(id)) for id in body.amounts]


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


@router.get("/experience", response=Experience, summary="The experience that gold has earned, due and awarded")
def experience_read(request: ApiRequest) -> Experience:
    member = request.member
    accounts = experience_accounts(member, roster_of(member))
    earners = [
        Earner(character=id, spent=each.spent, found=each.found, awarded=each.awarded, due=each.due)
        for id, each in accounts.items()
    ]
    rate = float(from_hundredths(member.campaign.experience_rate))
    return Experience(rate=rate, earned_by=member.campaign.earned_by, characters=earners)


@router.patch("/experience", response=Experience, summary="Say what gold earns")
@idempotent
def experience_change(request: ApiRequest, body: ExperienceRate) -> Experience:
    configuring.set_experience(member=request.member, changes=body.model_dump(exclude_none=True))
    return experience_read(request)


@router.post("/experience/awards", response=Experience, summary="Award a character all the experience that is due")
@idempotent
def experience_award(request: ApiRequest, body: Awarding) -> Experience:
    experience.award(member=request.member, **body.model_dump())
    return experience_read(request)
