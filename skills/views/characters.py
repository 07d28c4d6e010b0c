"""Entering, editing, handing over and deleting a character."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign import access
from campaign.errors import Missing, Refusal
from campaign.forms.base import Form, Values
from campaign.models import Member
from campaign.views.decorators import referee_required, seat_required
from campaign.views.dialogs import dialog, first_reply, posted_data
from campaign.views.replies import reply_done
from campaign.wording import and_list
from skills.forms.characters import EditCharacterForm, HandOverForm, MeaningForm, NewCharacterForm
from skills.selectors.parties import roster_of
from skills.services.characters import deleting, editing
from skills.services.characters.entering import enter_character
from skills.services.setup import class_names
from skills.services.writing.rehearsal import rehearsing


@seat_required
def enter(request: HttpRequest, member: Member) -> HttpResponse:
    form = NewCharacterForm(member, posted_data(request))

    def save(values: Values) -> str:
        enter_character(member=member, draft=form.draft())
        return f"{values['name']} has joined."

    return dialog(
        request,
        form,
        save,
        then=(lambda _: redirect(request.path)) if "another" in request.POST else None,
        preview=form.hints,
        preview_template="parts/hints.html",
        warn=form.namesake_warning,
        template="sheet/new.html",
        title="New character",
        submit="Add character",
    )


@referee_required
def edit(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    sheet = roster_of(member).sheet(character)
    form = EditCharacterForm(member, sheet, posted_data(request))
    return dialog(
        request,
        form,
        lambda _: editing.edit_character(member=member, character=character, changes=form.character_changes()),
        preview=form.hints,
        preview_template="parts/hints.html",
        warn=form.namesake_warning,
        template="sheet/edit.html",
        sheet=sheet,
        title=f"Edit {sheet.name}",
        submit="Save",
        back=member.campaign.url("sheet", character),
    )


@referee_required
def hand_over(request: HttpRequest, member: Member, seat: str) -> HttpResponse:
    return dialog(
        request,
        HandOverForm(roster_of(member), seat, posted_data(request)),
        lambda values: editing.hand_over(member=member, seat=seat, **values),
        title=f"Who {access.seat(member, seat).name} plays",
        submit="Save",
        back=member.campaign.url("people"),
    )


@referee_required
def delete(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    def to_the_table(message: str) -> HttpResponse:
        return reply_done(request, message, to=member.campaign.get_absolute_url())

    try:
        sheet = roster_of(member).sheet(character)
    except Missing as missing:
        return to_the_table(first_reply(request, missing))

    def what_goes(values: Values) -> Values:
        with rehearsing(member) as stand_in:
            lost = deleting.delete_character(member=stand_in, character=character)
        player = sheet.character.player_name or "the referee"
        return {
            "sentences": [
                f"{sheet.name} ({sheet.calling}, played by {player}) goes for good, with {and_list(lost)}.",
                "This cannot be undone. To keep the history, record the character as dead or retired instead.",
            ]
        }

    def act(values: Values) -> str:
        deleting.delete_character(member=member, character=character)
        return f"{sheet.name} is deleted."

    return dialog(
        request,
        Form(posted_data(request)),
        act,
        then=to_the_table,
        warn=what_goes,
        title=f"Delete {sheet.name}",
        submit="Delete for good",
    )


@referee_required
def explain_name(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    roster = roster_of(member)
    asked_about = request.GET.get("about")
    unknown = [each for each in roster.unknown_names(character) if asked_about in (None, each.name)]
    if not unknown:
        raise Refusal("The rules know this character’s class and race.")
    name = unknown[0]
    return dialog(
        request,
        MeaningForm(roster, name, posted_data(request)),
        lambda values: class_names.explain_name(member=member, name=name.name, is_a_race=name.is_a_race, **values),
        title=f"What is “{name.name}”?",
        lead="Your answer holds for every sheet that has it, and for anyone who is entered or imported later.",
        submit="Remember it",
        back=member.campaign.url("sheet", character),
    )
