"""Rolling from the roller, and answering calls."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaign.errors import Refusal
from campaign.forms.base import Values
from campaign.models import Entry, Member
from campaign.views.decorators import is_htmx, referee_required, seat_required
from campaign.views.replies import reply_done, reply_to_tap, submit_once
from skills.selectors import log
from skills.services import resolve_check
from skills.services.checks import calls, repeats, resolving
from skills.views.roller import PLACES, Roller, read_faces
from skills.views.seen import keep_seen_choice
from skills.views.table import latest_result, roller_context


@require_POST
@seat_required
def roll(request: HttpRequest, member: Member) -> HttpResponse:
    """Answers with the result, or with the roller's odds and messages."""
    response = _roll(request, member)
    if not is_htmx(request):
        keep_seen_choice(request, member, response)
    return response


def _roll(request: HttpRequest, member: Member) -> HttpResponse:
    roller = Roller(member, request.POST)
    if "preview" in request.POST:
        return _roller(request, roller, _foreseen(roller))
    try:
        latest = submit_once(request, lambda: _latest(member, _act(roller)))
    except Refusal as refusal:
        errors = {PLACES.get(refusal.field or "", "rest"): refusal.message}
        return _roller(request, roller, _foreseen(roller) | {"errors": errors, "hindrance": ""}, refusal.status)
    return (
        trigger_client_event(HttpResponse(latest), "rolled")
        if is_htmx(request)
        else reply_done(request, "", back=_back(roller))
    )


def _act(roller: Roller) -> list[Entry]:
    if "again" in roller.data:
        return repeats.repeat_last_check(member=roller.member, variation=roller.variation(), call_again=True)
    return (calls.call_for_check if roller.calling else resolve_check)(member=roller.member, request=roller.request())


def _latest(member: Member, entries: Iterable[Entry]) -> str:
    lines = latest_result(member, log.lines_in_sight(member, entries)[::-1])
    return render_to_string("roller/latest.html", {"latest": lines}) if lines else ""


def _foreseen(roller: Roller) -> Values:
    context: Values = {"foes": roller.foes(), "skill": roller.skill, "hint": roller.likely_typo}
    if not roller.characters or not roller.skill:
        return context
    try:
        return context | {
            "prospects": roller.prospects(resolving.preview_check(member=roller.member, request=roller.request()))
        }
    except Refusal as refusal:
        return context | {"prospects": roller.prospects(), "hindrance": refusal.message}


def _back(roller: Roller) -> str:
    campaign, sheet = roller.member.campaign, roller.data.get("sheet", "")
    return campaign.url("sheet", sheet) if sheet in roller.roster.characters else campaign.get_absolute_url()


def _roller(request: HttpRequest, roller: Roller, context: Values, status: int = 200) -> HttpResponse:
    context |= roller_context(request, roller.member) | {
        "typed": roller.data,
        "chosen": roller.characters,
        "back": _back(roller),
    }
    context["sheet"] = roller.roster.sheets.get(roller.data.get("sheet", ""))
    return render(request, "roller/feedback.html" if is_htmx(request) else "roller/page.html", context, status=status)


@require_POST
@seat_required
def answer(request: HttpRequest, member: Member, call: str) -> HttpResponse:
    faces = read_faces(request.POST.get("faces", ""))
    return reply_to_tap(request, lambda: calls.answer_call(member=member, call=call, faces=faces))


@require_POST
@referee_required
def roll_the_rest(request: HttpRequest, member: Member, batch: str) -> HttpResponse:
    return reply_to_tap(request, lambda: calls.roll_the_rest(member=member, batch=batch))


@require_POST
@referee_required
def withdraw(request: HttpRequest, member: Member, batch: str) -> HttpResponse:
    return reply_to_tap(request, lambda: calls.withdraw_call(member=member, batch=batch))
