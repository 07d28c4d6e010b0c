"""Rolling from the roller, and answering calls."""

from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaign.errors import Refusal
from campaign.forms.base import Values
from campaign.models import Entry, Member
from campaign.views.decorators import is_htmx, referee_required, seat_required
from campaign.views.replies import reply_done, reply_to_tap, submit_once
from campaign.wording import signed
from skills.forms.dice import AnswerForm, must_suit_the_dice, real_dice_by_call
from skills.forms.roller import RollerForm
from skills.log_parts import newest_part
from skills.models import SavedRoll
from skills.rules import Check, CheckRequest, Outcome, read_referee_roll
from skills.selectors import log
from skills.selectors.catalogue import find_row
from skills.selectors.skill_lines import lines_with_odds
from skills.services import resolve_check
from skills.services.checks import calls, referee_rolls, repeats
from skills.services.checks.resolving import preview_check
from skills.views.roller import lines_for_a_sheet, odds_context, roller_context
from skills.views.visibility import keep_visibility_choice


class Query(Refusal):
    """The roll may be a slip. It is made if it is asked for again as it is."""


@require_POST
@seat_required
def roll(request: HttpRequest, member: Member) -> HttpResponse:
    """Answers with the result, or with the roller's odds and messages."""
    response = _roll(request, member)
    if not is_htmx(request):
        keep_visibility_choice(request, member, response)
    return response


def _roll(request: HttpRequest, member: Member) -> HttpResponse:
    form = RollerForm(member, request.POST)
    if "preview" in request.POST:
        return _show_roller(request, form, odds_context(form))
    if not form.is_valid():
        return _show_mistakes(request, form, odds_context(form), Refusal.status)
    try:
        newest = submit_once(request, lambda: _render_result(form, _act(form)))
    except Refusal as refusal:
        # The odds come first, because a form that has been refused is not valid and has none.
        odds = odds_context(form)
        if isinstance(refusal, Query):
            odds["query"] = _query_context(form)
        form.refuse(refusal)
        return _show_mistakes(request, form, odds, refusal.status)
    if is_htmx(request):
        return trigger_client_event(HttpResponse(newest), "rolled")
    return reply_done(request, "", back=_page_of(form))


def _act(form: RollerForm) -> list[Entry]:
    if form.cleaned_data["again"]:
        return repeats.repeat_last_check(member=form.member, variation=form.variation(), call_again=True)
    if form.cleaned_data["own_roll"]:
        details = form.own_roll_details()
        if form.modifiers_typed:
            saved = read_referee_roll(find_row(form.member, SavedRoll, details["saved"]).rule)
            must_suit_the_dice(form["modifier"], saved.dice, saved.name)
        return referee_rolls.roll_saved(member=form.member, **details)
    request = form.check_request()
    if form.modifiers_typed:
        _question_modifiers(form, request)
    if form.is_a_call:
        return calls.call_for_check(member=form.member, request=request)
    return resolve_check(member=form.member, request=request)


def _question_modifiers(form: RollerForm, request: CheckRequest) -> None:
    """A modifier that was meant for other dice is the likeliest slip, and shows as one that leaves no chance."""
    prepared = preview_check(member=form.member, request=request)
    form.must_suit_the_dice(prepared)
    if form.cleaned_data["queried"] == form.modifiers_typed:
        return
    for checks in prepared:
        check = checks[0].check
        if _has_no_chance(check) and not _has_no_chance(replace(check, side=replace(check.side, modifier=0))):
            modifier = signed(check.side.modifier)
            raise Query(f"{check.side.name} rolls {check.dice and check.dice.plain}, and {modifier} leaves no chance.")


def _has_no_chance(check: Check) -> bool:
    """A face that always succeeds is left out of this, since it would hide the slip."""
    own = check.side.own_check if check.opponent else check
    if own.dice is None:
        return False
    return all(own.by_the_numbers(natural) == Outcome.FAILURE for natural in own.extremes(own.dice))


def _query_context(form: RollerForm) -> Values:
    """What makes the same roll again, unqueried."""
    button = next((name for name in ("saved", "roll_skill") if form.cleaned_data[name]), "")
    return {"modifiers": form.modifiers_typed, "name": button, "value": form.cleaned_data.get(button, "")}


def _render_result(form: RollerForm, entries: Iterable[Entry]) -> str:
    """The newest result, as the page that the roller is on shows it. A call has none yet."""
    cards = log.cards_of(log.lines_in_sight(form.member, entries)[::-1])
    if not cards or not any(line.result for line in cards[0].lines):
        return ""
    own_lines = lines_for_a_sheet(cards[0], [form.own_sheet.id]) if form.own_sheet else None
    return newest_part(cards[0], form.member, own_lines).whole


def _page_of(form: RollerForm) -> str:
    """The address of the sheet or the table that the roller is on. At the table, those chosen stay chosen."""
    campaign = form.member.campaign
    if form.own_sheet:
        return campaign.url("sheet", form.own_sheet.id)
    chosen = [id for id in form.characters if id in form.roster.sheets]
    return campaign.get_absolute_url() + (f"?{urlencode({'character': chosen}, doseq=True)}" if chosen else "")


def _show_mistakes(request: HttpRequest, form: RollerForm, odds: Values, status: int) -> HttpResponse:
    """The messages stand beside their fields, so the odds do not repeat them as a hindrance."""
    offers_clearing = bool(form["again"].data and form.unrepeatable())
    context = odds | {"errors": form.errors_by_place(), "hindrance": "", "offers_clearing": offers_clearing}
    return _show_roller(request, form, context, status)


def _show_roller(request: HttpRequest, form: RollerForm, feedback: Values, status: int = 200) -> HttpResponse:
    context = {
        **feedback,
        **roller_context(request, form.member),
        "typed": form.data,
        "chosen": form.characters,
        "sheet": form.own_sheet,
        "skill_lines": lambda: lines_with_odds(form.own_sheet) if form.own_sheet else [],
        "back": _page_of(form),
    }
    return render(request, "roller/feedback.html" if is_htmx(request) else "roller/page.html", context, status=status)


@require_POST
@seat_required
def answer(request: HttpRequest, member: Member, call: str) -> HttpResponse:
    faces = AnswerForm(request.POST, prefix=call).real_dice()
    return reply_to_tap(request, lambda: calls.answer_call(member=member, call=call, faces=faces))


@require_POST
@referee_required
def roll_the_rest(request: HttpRequest, member: Member, batch: str) -> HttpResponse:
    typed = real_dice_by_call(request.POST)
    return reply_to_tap(request, lambda: calls.roll_the_rest(member=member, batch=batch, faces_by_call=typed))


@require_POST
@referee_required
def withdraw(request: HttpRequest, member: Member, batch: str) -> HttpResponse:
    return reply_to_tap(request, lambda: calls.withdraw_call(member=member, batch=batch))
