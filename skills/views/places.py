"""Editing the rolls of a place."""

from django.http import HttpRequest, HttpResponse

from campaign.errors import Missing
from campaign.forms.base import Form
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, first_reply, posted_data
from campaign.views.replies import reply_done
from skills.forms.places import PlaceRollForm
from skills.models import Place
from skills.selectors.catalogue import find_row
from skills.services.setup import places


@referee_required
def edit_roll(request: HttpRequest, member: Member, place: str) -> HttpResponse:
    """The address names the roll to edit. With no name, it adds one."""
    back = member.campaign.url("list", "places")
    rule = find_row(member, Place, place).rule
    name = request.GET.get("roll", "")
    try:
        roll = places.roll_named(rule, name) if name else None
    except Missing as missing:
        return reply_done(request, first_reply(request, missing), back=back)
    form = PlaceRollForm(member, rule, roll, posted_data(request))
    return dialog(
        request,
        form,
        lambda _: places.save_roll(member=member, place=place, roll=name, changes=form.values_to_save()),
        template="settings/place_roll.html",
        title=f"{rule.name}: {roll.name if roll else 'a new roll'}",
        submit="Save",
        back=back,
        place=place,
        roll=roll,
    )


@referee_required
def remove_roll(request: HttpRequest, member: Member, place: str) -> HttpResponse:
    name = request.GET.get("roll", "")
    return dialog(
        request,
        Form(posted_data(request)),
        lambda _: places.remove_roll(member=member, place=place, roll=name),
        title=f"Remove {name[:100] or 'the roll'}",
        lead=f"{find_row(member, Place, place).name} will no longer roll it. This cannot be undone.",
        submit="Remove the roll",
        back=member.campaign.url("list", "places"),
    )
