"""Keeping a sheet up in play: its notes, ranks, chances and picks."""

from django.http import HttpRequest, HttpResponse

from campaign import limits
from campaign.forms.base import Values
from campaign.models import Member
from campaign.views.decorators import referee_required, seat_required
from campaign.views.dialogs import dialog, posted_data
from campaign.wording import and_list, counted
from skills.forms.hints import if_misspelt_skill
from skills.forms.upkeep import ChanceForm, NotesForm, PickForm, RankForm
from skills.selectors.parties import own_sheet, roster_of
from skills.services.characters import editing, ranks, sheet_chances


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


@referee_required
def chance(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    roster = roster_of(member)
    sheet = roster.sheet(character)
    written = [f"{roster.skills[id].name} {text}" for id, text in sheet.character.chances.items()]
    so_far = f" On the sheet now: {and_list(written)}." if written else ""
    return dialog(
        request,
        ChanceForm(roster, posted_data(request)),
        lambda values: sheet_chances.set_chance(member=member, character=character, **values),
        warn=lambda values: {"sentences": if_misspelt_skill(values["skill"], roster)},
        title=f"Write a chance for {sheet.name}",
        lead=f"It is rolled exactly as written, in place of what the tables give.{so_far}",
        submit="Save",
        back=member.campaign.url("sheet", character),
    )


@seat_required
def pick(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    sheet = own_sheet(member, character, "pick skills")
    form = PickForm(member, sheet, limits.clean_line(request.GET.get("skill", ""), "skill"), posted_data(request))

    def save(values: Values) -> None:
        ranks.pick(member=member, character=character, skill=form.skill_name(), instead_of=values.get("instead_of", ""))

    back = member.campaign.url("sheet", character)
    lead = f"{sheet.name} has {counted(sheet.points_left or 0, 'point')} to spend. A pick raises one skill by one rank."
    return dialog(
        request,
        form,
        save,
        preview=form.outlook,
        preview_template="sheet/pick.html",
        title=f"A skill for {sheet.name}",
        lead=lead,
        submit="Pick",
        back=back,
    )
