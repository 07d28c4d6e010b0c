"""The Gold page, a sheet's purse and gifts, and experience for gold spent."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.errors import Refusal
from campaign.forms.base import DAMAGED_FORM, Values
from campaign.models import Member
from campaign.views.decorators import referee_required, seat_required
from campaign.views.dialogs import dialog, posted_data
from campaign.views.replies import reply_to_tap
from skills.forms.gold import AwardForm, ExperienceRateForm, GiftForm, LedgerPeriodForm, PaymentForm, StartingPurseForm
from skills.rules import Sheet, from_hundredths
from skills.selectors import ledgers
from skills.selectors.experience import experience_accounts
from skills.selectors.parties import own_sheet, roster_of
from skills.services.characters import editing, experience, gold

# The characters share these equally.
LINES_ON_THE_PAGE = 5_000


@seat_required
def ledger(request: HttpRequest, member: Member) -> HttpResponse:
    roster = roster_of(member)
    form = LedgerPeriodForm(member.campaign, request.GET if "first" in request.GET else None)
    first, last = form.period()
    accounts = []
    total = 0
    all_payments = ledgers.ledgers_of(member)
    lines_each = LINES_ON_THE_PAGE // max(len(all_payments), 1)
    for id, payments in all_payments.items():
        sheet = roster.sheet(id)
        spent = ledgers.spent_on_courses(roster, sheet, first, last)
        total += spent
        if payments:
            accounts.append((sheet, payments[-lines_each:], len(payments[:-lines_each]), spent))
    context = {"form": form, "accounts": accounts, "total": total, "anyone_in_play": bool(roster.playing)}
    if member.is_referee and member.campaign.experience_rate:
        context["rate"] = from_hundredths(member.campaign.experience_rate)
        context["earners"] = [
            each for each in experience_accounts(member, roster).values() if each.spent or each.awarded
        ]
    return render(request, "gold/ledger.html", context)


@seat_required
def purse(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    sheet = own_sheet(member, character, "keep gold")
    if sheet.gold is None:
        return _start_purse(request, member, sheet)
    form = PaymentForm(member, posted_data(request))

    def record(values: Values) -> None:
        amount = form.signed_amount()
        gold.record(member=member, character=character, amount=amount, reason=values["reason"], day=values.get("day"))

    return dialog(
        request,
        form,
        record,
        title=f"{sheet.name}’s gold",
        lead=f"The purse holds {sheet.gold:,} gp.",
        submit="Record",
        template="gold/purse.html",
        sheet=sheet,
        back=member.campaign.url("sheet", character),
    )


def _start_purse(request: HttpRequest, member: Member, sheet: Sheet) -> HttpResponse:
    return dialog(
        request,
        StartingPurseForm(posted_data(request)),
        lambda values: editing.edit_character(member=member, character=sheet.id, changes=values),
        title=f"{sheet.name}’s gold",
        lead="It is kept on paper. Give a purse to keep it here.",
        submit="Record",
        template="gold/purse.html",
        sheet=sheet,
        back=member.campaign.url("sheet", sheet.id),
    )


@seat_required
def give(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    sheet = own_sheet(member, character, "give gold")
    if sheet.gold is None:
        lead = "The purse is kept on paper. The gift goes in both ledgers, and you take it off the paper yourself."
    else:
        lead = f"The purse holds {sheet.gold:,} gp."
    return dialog(
        request,
        GiftForm(member, sheet, posted_data(request)),
        lambda values: gold.give(member=member, giver=character, **values),
        title=f"{sheet.name} gives gold",
        lead=lead,
        submit="Give",
        back=member.campaign.url("sheet", character),
    )


@referee_required
def experience_rate(request: HttpRequest, member: Member) -> HttpResponse:
    return dialog(
        request,
        ExperienceRateForm(member.campaign, posted_data(request)),
        lambda values: experience.set_rate(member=member, **values),
        title="Experience for gold spent",
        lead="With a rate, the Gold page shows what each character is due for training and projects, and you award it "
        "there. A new rate leaves past awards as they are. No level ever changes by itself.",
        submit="Save",
        back=member.campaign.url("ledger"),
    )


@require_POST
@referee_required
def award(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    form = AwardForm(request.GET)
    if not form.is_valid():
        raise Refusal(DAMAGED_FORM)
    return reply_to_tap(request, lambda: experience.award(member=member, character=character, **form.cleaned_data))
