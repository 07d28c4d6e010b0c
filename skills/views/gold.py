"""The Gold page, a sheet's purse and gifts, and how a typed amount is read."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape

from campaign.forms.base import Values
from campaign.forms.fields import ReadBack
from campaign.models import Member, User
from campaign.views.decorators import seat_required, sign_in_required
from campaign.views.dialogs import dialog, posted_data
from skills.forms.amounts import DaysOrDice, Gold, Price
from skills.forms.gold import GiftForm, LedgerPeriodForm, PaymentForm, StartingPurseForm
from skills.rules import EarnedBy, Sheet, from_hundredths
from skills.selectors import ledgers
from skills.selectors.experience import experience_accounts
from skills.selectors.parties import own_sheet, roster_of
from skills.services.characters import editing, gold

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
        context["is_found"] = member.campaign.earned_by == EarnedBy.TREASURE
        context["earners"] = [
            each for each in experience_accounts(member, roster).values() if each.earning or each.awarded
        ]
    return render(request, "gold/ledger.html", context)


@seat_required
def purse(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    sheet = own_sheet(member, character, "keep gold")
    if sheet.gold is None:
        return _start_purse(request, member, sheet)
    form = PaymentForm(member, posted_data(request))

    def record(values: Values) -> None:
        details = {name: values[name] for name in ("reason", "day", "for_xp") if name in values}
        gold.record(member=member, character=character, amount=form.signed_amount(), **details)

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


@sign_in_required
def read_gold(request: HttpRequest, user: User) -> HttpResponse:
    return _shown_back(request, Price("") if "dice" in request.GET else Gold(""))


@seat_required
def read_days(request: HttpRequest, member: Member) -> HttpResponse:
    return _shown_back(request, DaysOrDice("", member.campaign))


def _shown_back(request: HttpRequest, field: ReadBack) -> HttpResponse:
    """How a field reads what has been typed into it so far."""
    typed = request.GET.get(request.GET.get("field", ""), "").strip()
    return HttpResponse(escape(field.reading(typed) if typed else ""))
