"""The terms for experience, awarding it, and granting a level."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.errors import Refusal
from campaign.forms.base import DAMAGED_FORM
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, posted_data
from campaign.views.replies import reply_to_tap
from skills.forms.experience import AwardForm, ExperienceTermsForm, LevelForm
from skills.selectors.parties import roster_of
from skills.services.characters import experience, levels
from skills.services.setup import configuring


@referee_required
def terms(request: HttpRequest, member: Member) -> HttpResponse:
    form = ExperienceTermsForm(member.campaign, posted_data(request))
    return dialog(
        request,
        form,
        lambda _: configuring.set_experience(member=member, changes=form.terms()),
        title="Experience and levels",
        lead="To keep a character’s experience here, give them a total under Edit. Each class has its levels under "
        "Classes. No level ever comes by itself.",
        submit="Save",
        back=member.campaign.url("settings"),
    )


@require_POST
@referee_required
def award(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    form = AwardForm(request.GET)
    if not form.is_valid():
        raise Refusal(DAMAGED_FORM)
    return reply_to_tap(request, lambda: experience.award(member=member, character=character, **form.cleaned_data))


@require_POST
@referee_required
def grant_level(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    form = LevelForm(roster_of(member).sheet(character), request.GET)
    if not form.is_valid():
        raise Refusal("This button is out of date. Reload the page.")
    return reply_to_tap(request, lambda: levels.grant_level(member=member, character=character, **form.cleaned_data))


@referee_required
def level(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    """For a level that needs a class to be chosen, or that goes without the usual training."""
    sheet = roster_of(member).sheet(character)
    lead = f"{sheet.name} is level {sheet.character.level_text} now."
    for training in sheet.levels_ahead:
        lead += f" “{training.title}” will give a further level, unless you abandon it."
    return dialog(
        request,
        LevelForm(sheet, posted_data(request)),
        lambda values: levels.grant_level(member=member, character=character, **values),
        title=f"A level for {sheet.name}",
        lead=lead,
        template="sheet/level.html",
        sheet=sheet,
        submit="Grant the level",
    )
