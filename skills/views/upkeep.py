"""Keeping a sheet up in play: its notes, gold, ranks and picks."""

from django.http import HttpRequest, HttpResponse

from campaign import limits
from campaign.forms.base import Values
from campaign.models import Member
from campaign.views.decorators import referee_required, seat_required
from campaign.views.dialogs import dialog, posted_data
from skills.forms.hints import if_misspelt_skill
from skills.forms.upkeep import NotesForm, PaymentForm, PickForm, RankForm, StartingPurseForm
from skills.rules import Sheet
from skills.selectors.parties import own_sheet, roster_of
from skills.services.characters import editing, gold, ranks


@seat_required
def notes(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    sheet = own_sheet(member, character, "keep notes")
    form = NotesForm(sheet, posted_data(request))
    return dialog(
        request,
        form,
        lambda _: editing.edit_character(member=member, character=character, changes=form.changes),
        title=f"{sheet.name}’s notes",
        submit="Save",
        back=member.campaign.url("sheet", character),
    )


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
        back=member.campaign.url("sheet", sheet.id),
    )


@referee_required
def rank(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    roster = roster_of(member)
    sheet = roster.sheet(character)
    skill = limits.clean_line(request.GET.get("skill", ""), "skill")
    return dialog(
        request,
        RankForm(roster, sheet, skill, posted_data(request)),
        lambda values: ranks.set_rank(member=member, character=character, **values),
        warn=lambda values: {"sentences": if_misspelt_skill(values["skill"], roster)},
        title=f"Set a rank for {sheet.name}",
        submit="Set rank",
        back=member.campaign.url("sheet", character),
    )


@seat_required
def pick(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    sheet = own_sheet(member, character, "pick skills")
    form = PickForm(member, sheet, posted_data(request))

    def save(values: Values) -> None:
        ranks.pick(member=member, character=character, skill=form.skill_name(), instead_of=values.get("instead_of", ""))

    back = member.campaign.url("sheet", character)
    return dialog(request, form, save, title=f"A skill for {sheet.name}", submit="Pick", back=back)
