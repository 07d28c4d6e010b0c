"""The party's place, its turns and days of travel, and its timers."""

from typing import Literal

from ninja import Router
from pydantic import Field, StrictInt
from typing_extensions import TypedDict

from skills.api import bodies, replies
from skills.api.base import ApiRequest, idempotent
from skills.selectors import log
from skills.selectors.expedition import TimerLine, expedition_of
from skills.services.expeditions import setting_out, stepping, timers

router = Router(tags=["Expeditions"])


class Destination(bodies.Body):
    place: str = Field("", description="a place’s name, or nothing for none")
    guide: str | None = Field(None, description="a character’s id, or empty for nobody. Left out, the last one stays")


class Steps(bodies.Body):
    steps: int = Field(1, description="turns or days, as the place has it")
    rest: bool = False


class NewTimer(bodies.Body):
    name: str
    turns: StrictInt | str = Field(description="a number, or dice such as 1d6+18")
    visibility: Literal["public", "secret"] = "public"


class MoreTurns(bodies.Body):
    turns: int = Field(description="fewer than 0 shorten it")


class Timer(TypedDict):
    id: str
    name: str
    turns_left: int
    visibility: str


class Expedition(TypedDict):
    """A player is given only the turn and the public timers."""

    place: str | None
    guide: str | None
    days_travelled: int
    turn: int
    rest_due: bool
    timers: list[Timer]


class Advanced(Expedition):
    steps: int
    rolls: list[replies.Entry]


def _timer(line: TimerLine) -> Timer:
    return Timer(
        id=line.id, name=line.name, turns_left=line.turns_left, visibility="secret" if line.secret else "public"
    )


def _timer_with_id(request: ApiRequest, id: str) -> Timer:
    return next(_timer(line) for line in expedition_of(request.member).timers if line.id == id)


@router.get("/expedition", response=Expedition, summary="Where the party is, the turn and the timers")
def expedition_read(request: ApiRequest) -> Expedition:
    found = expedition_of(request.member)
    return Expedition(
        place=found.place.name if found.place else None,
        guide=found.guide or None,
        days_travelled=found.travelled if found.place else 0,
        turn=found.turn,
        rest_due=found.rest_due,
        timers=list(map(_timer, found.timers)),
    )


@router.put("/expedition", response=Expedition, summary="Choose the party’s place and its guide")
@idempotent
def expedition_change(request: ApiRequest, body: Destination) -> Expedition:
    setting_out.choose_place(member=request.member, **body.model_dump())
    return expedition_read(request)


@router.post("/expedition/advance", response=Advanced, summary="Let turns or days of travel pass, and roll what is due")
@idempotent
def expedition_advance(request: ApiRequest, body: Steps = Steps()) -> Advanced:
    member = request.member
    advance = stepping.advance(member=member, **body.model_dump())
    rolls = [replies.entry(member, line) for line in log.lines_of(member, advance.rolls)]
    return Advanced(**expedition_read(request), steps=advance.steps, rolls=rolls)


@router.post("/timers", response=Timer, summary="Start a timer")
@idempotent
def timer_create(request: ApiRequest, body: NewTimer) -> Timer:
    is_secret = body.visibility == "secret"
    id = timers.start_timer(member=request.member, name=body.name, turns=str(body.turns), secret=is_secret)
    return _timer_with_id(request, id)


@router.post("/timers/{timer}/lengthen", response=Timer, summary="Lengthen or shorten a timer")
@idempotent
def timer_lengthen(request: ApiRequest, timer: str, body: MoreTurns) -> Timer:
    timers.lengthen_timer(member=request.member, timer=timer, turns=body.turns)
    return _timer_with_id(request, timer)


@router.post("/timers/{timer}/end", response=Expedition, summary="Put a timer out")
@idempotent
def timer_end(request: ApiRequest, timer: str) -> Expedition:
    timers.put_out(member=request.member, timer=timer)
    return expedition_read(request)
