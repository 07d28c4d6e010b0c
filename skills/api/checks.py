"""Odds, rolls, called checks and corrections."""

from collections.abc import Iterable
from dataclasses import asdict

from ninja import Router
from typing_extensions import TypedDict

from campaign.models import Entry
from skills.api import bodies, replies
from skills.api.base import ApiRequest, idempotent
from skills.models import SavedCheck
from skills.models.kinds import ROLLS
from skills.selectors import log, prompts
from skills.selectors.secrecy.entries import find_entry
from skills.services import resolve_check
from skills.services.checks import amendments, calls, corrections, referee_rolls, repeats, resolving

router = Router(tags=["Checks"])
Rolls = list[replies.Entry]


class Odds(TypedDict):
    """Exact fractions, or null for a roll that has a total and no verdict."""

    success: str | None
    tie: str | None
    failure: str | None
    reading: str


class Saved(TypedDict):
    name: str
    skill: str
    chance: str
    hazard: bool
    modifier: int
    visibility: str
    hide_target: bool


def _visible_replies(request: ApiRequest, entries: Iterable[Entry]) -> Rolls:
    return [replies.entry(request.member, line) for line in log.lines_in_sight(request.member, entries)]


@router.post("/odds", response=Odds, summary="The exact odds of a check")
def odds_read(request: ApiRequest, body: bodies.OneCheck) -> Odds:
    prepared = resolving.preview_check(member=request.member, request=body.request())[0][0]
    odds = prepared.odds
    if odds is None:
        return Odds(success=None, tie=None, failure=None, reading=prepared.reading)
    return Odds(success=str(odds.success), tie=str(odds.tie), failure=str(odds.failure), reading=prepared.reading)


@router.post("/rolls", response=replies.Entry, summary="Roll a check")
@idempotent
def roll_create(request: ApiRequest, body: bodies.OneCheck) -> replies.Entry:
    return _visible_replies(request, resolve_check(member=request.member, request=body.request()))[0]


@router.post("/rolls/group", response=Rolls, summary="Roll for several characters, or against several opponents")
@idempotent
def roll_group(request: ApiRequest, body: bodies.GroupCheck) -> Rolls:
    return _visible_replies(request, resolve_check(member=request.member, request=body.request()))


@router.post("/referee-rolls", response=replies.Entry, summary="Roll a chance or dice that belong to no character")
@idempotent
def referee_roll_create(request: ApiRequest, body: bodies.RefereeRoll) -> replies.Entry:
    return _visible_replies(request, referee_rolls.roll_for_referee(member=request.member, request=body.request()))[0]


@router.post("/rolls/repeat", response=Rolls, summary="Roll your last check afresh")
@idempotent
def roll_repeat(request: ApiRequest, body: bodies.Repeat = bodies.Repeat()) -> Rolls:
    variation = body.variation()
    return _visible_replies(request, repeats.repeat_last_check(member=request.member, variation=variation))


@router.get("/rolls/{roll}", response=replies.Entry, summary="One roll")
def roll_read(request: ApiRequest, roll: str) -> replies.Entry:
    return _visible_replies(request, [find_entry(request.member, roll, *ROLLS)])[0]


@router.patch("/rolls/{roll}", response=replies.Entry, summary="Change a roll’s modifier or chance; its dice stand")
@idempotent
def roll_amend(request: ApiRequest, roll: str, body: bodies.Amendment) -> replies.Entry:
    amendments.amend(member=request.member, roll=roll, amendment=amendments.Amendment(**body.model_dump()))
    return roll_read(request, roll)


@router.post("/rolls/{roll}/overrule", response=replies.Entry, summary="Overrule a roll, or award a tie")
@idempotent
def roll_overrule(request: ApiRequest, roll: str, body: bodies.Ruling) -> replies.Entry:
    corrections.overrule(member=request.member, roll=roll, outcome=body.outcome)
    return roll_read(request, roll)


@router.post("/rolls/{roll}/void", response=replies.Entry, summary="Void a roll")
@idempotent
def roll_void(request: ApiRequest, roll: str) -> replies.Entry:
    corrections.void(member=request.member, roll=roll)
    return roll_read(request, roll)


@router.post("/rolls/{roll}/restore", response=replies.Entry, summary="Make a void roll stand again")
@idempotent
def roll_restore(request: ApiRequest, roll: str) -> replies.Entry:
    corrections.restore(member=request.member, roll=roll)
    return roll_read(request, roll)


@router.post("/rolls/{roll}/reveal", response=replies.Entry, summary="Show a roll to the whole table")
@idempotent
def roll_reveal(request: ApiRequest, roll: str) -> replies.Entry:
    corrections.reveal(member=request.member, roll=roll)
    return roll_read(request, roll)


@router.post("/rolls/{roll}/reroll", response=replies.Entry, summary="Roll a tie again")
@idempotent
def roll_reroll(request: ApiRequest, roll: str) -> replies.Entry:
    return _visible_replies(request, corrections.reroll_tie(member=request.member, roll=roll))[0]


@router.get("/saved-checks", response=list[Saved], summary="The referee’s saved checks")
def saved_check_list(request: ApiRequest) -> object:
    request.member.require_referee("see the saved checks")
    return [asdict(row.rule) for row in SavedCheck.objects.filter(campaign=request.member.campaign).order_by("pk")]


@router.get("/calls", response=list[replies.Call], summary="The called checks that you can answer")
def call_list(request: ApiRequest) -> list[replies.Call]:
    return list(map(replies.call, prompts.waiting_calls(request.member)))


@router.post("/calls", response=list[replies.Call], summary="Call one or more characters for a check")
@idempotent
def call_create(request: ApiRequest, body: bodies.GroupCheck) -> list[replies.Call]:
    entries = calls.call_for_check(member=request.member, request=body.request())
    called = prompts.called_checks(request.member.campaign).filter(entry__in=entries)
    return [replies.call(prompts.call_prompt(request.member, each)) for each in called]


@router.post("/calls/{call}/answer", response=Rolls, summary="Roll a called check")
@idempotent
def call_answer(request: ApiRequest, call: str, body: bodies.Answer = bodies.Answer()) -> Rolls:
    return _visible_replies(request, calls.answer_call(member=request.member, call=call, faces=body.faces))


@router.post("/calls/groups/{group}/roll", response=Rolls, summary="Roll for those who have not answered")
@idempotent
def call_roll_the_rest(request: ApiRequest, group: str) -> Rolls:
    return _visible_replies(request, calls.roll_the_rest(member=request.member, batch=group))


@router.post("/calls/groups/{group}/withdraw", response=list[replies.Call], summary="Withdraw a call; gives those left")
@idempotent
def call_withdraw(request: ApiRequest, group: str) -> list[replies.Call]:
    calls.withdraw_call(member=request.member, batch=group)
    return call_list(request)
