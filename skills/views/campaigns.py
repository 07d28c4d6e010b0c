"""Starting a campaign, its settings, and deleting it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.forms.base import Values
from campaign.models import Member, User
from campaign.services import campaigns
from campaign.views.decorators import referee_required, sign_in_required
from campaign.views.dialogs import dialog, posted_data
from campaign.views.replies import reply_done, submit_once
from skills.forms.campaigns import CampaignNameForm, DeleteCampaignForm, NewCampaignForm, PaceForm
from skills.rules import Handout
from skills.selectors.discord import posting_of
from skills.selectors.parties import roster_of
from skills.services import sample
from skills.services.setup import starting
from skills.services.setup.configuring import configure_campaign
from skills.views.lists import LISTS
from skills.views.rules.editing import PARTS


@sign_in_required
def create(request: HttpRequest, user: User) -> HttpResponse:
    campaigns.require_creator(user)
    form = NewCampaignForm(posted_data(request))

    def start(values: Values) -> str:
        referee = starting.start_campaign(
            user=user,
            name=values["name"],
            rules=values["rules"],
            book=values["book"],
            book_thieves=form.wants_thieves(values["rules"]),
            calendar=values["calendar"],
            settings=form.settings(),
        )
        return referee.campaign.get_absolute_url()

    return dialog(
        request,
        form,
        start,
        then=lambda to: reply_done(request, "", to=to),
        template="settings/new_campaign.html",
        title="New campaign",
        submit="Start campaign",
    )


@require_POST
@sign_in_required
def try_sample(request: HttpRequest, user: User) -> HttpResponse:
    address = submit_once(request, lambda: sample.create(user=user).referee.campaign.get_absolute_url())
    return reply_done(request, "", to=address)


@referee_required
def settings(request: HttpRequest, member: Member) -> HttpResponse:
    posting = posting_of(member)
    party = roster_of(member).party
    context = {"handout": Handout(party.rules, party.tables), "parts": PARTS, "lists": LISTS, "posting": posting}
    return render(request, "settings/settings.html", context)


@referee_required
def rename(request: HttpRequest, member: Member) -> HttpResponse:
    form = CampaignNameForm(member.campaign, posted_data(request))
    return dialog(
        request,
        form,
        lambda _: configure_campaign(member=member, name=form.changes.get("name")),
        title="Rename the campaign",
        submit="Save",
        back=member.campaign.url("settings"),
    )


@referee_required
def pace(request: HttpRequest, member: Member) -> HttpResponse:
    form = PaceForm(member.campaign, posted_data(request))
    return dialog(
        request,
        form,
        lambda _: campaigns.set_pace(member=member, **form.pace()),
        title="Tie the campaign to real time",
        lead="When real time runs ahead, the table offers to catch up. The date never moves by itself.",
        submit="Save",
        back=member.campaign.url("settings"),
    )


@referee_required
def delete(request: HttpRequest, member: Member) -> HttpResponse:
    name = member.campaign.name
    return dialog(
        request,
        DeleteCampaignForm(member.campaign, posted_data(request)),
        lambda _: campaigns.delete(member=member),
        then=lambda _: reply_done(request, f"{name} is deleted.", to="/"),
        title=f"Delete {name}",
        lead="Its characters and its whole log go with it, and this cannot be undone. Export it first.",
        submit="Delete for good",
    )
