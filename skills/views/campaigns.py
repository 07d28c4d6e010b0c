"""Starting a campaign, its settings, and deleting it."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.calendars.presets import DEFAULT, PRESETS
from campaign.errors import Refusal
from campaign.forms.base import Form, Values
from campaign.forms.editing import EditForm
from campaign.forms.fields import Choice, Number, Text
from campaign.models import Member, User
from campaign.services import campaigns
from campaign.views.decorators import referee_required, sign_in_required
from campaign.views.dialogs import dialog, posted_data
from campaign.views.replies import reply_done, reply_to_tap, submit_once
from campaign.wording import name_key
from skills.models import Webhook
from skills.rules import RULE_SETS, Setting
from skills.selectors.loading import rules_of
from skills.services import sample
from skills.services.setup import starting, webhooks
from skills.services.setup.configuring import configure_campaign
from skills.views.catalogue import LISTS
from skills.views.losses import if_ranks_are_lost


def _field(about: Setting, value: int) -> forms.Field:
    label = about.label + (" (house ruling)" if about.house else "")
    if about.choices:
        return forms.TypedChoiceField(label=label, choices=about.choices, coerce=int, initial=value, required=False)
    return Number(label, required=True, initial=value)


class NewCampaignForm(Form):
    name = Text("Name", required=True, placeholder="The Western Marches")
    rules = Choice(
        "Rules",
        [(key, f"{rules.title}. {rules.summary}") for key, rules in RULE_SETS.items()],
        radios=True,
        required=True,
        initial=next(iter(RULE_SETS)),
    )
    calendar = Choice(
        "Calendar",
        [(key, preset.label) for key, preset in PRESETS.items()],
        initial=DEFAULT,
        help_text="You can edit it, or import your own, later.",
    )


@sign_in_required
def create(request: HttpRequest, user: User) -> HttpResponse:
    campaigns.require_creator(user)
    form = NewCampaignForm(posted_data(request))
    for rules in RULE_SETS.values():
        for name, about in rules.settings().items():
            if about.asked_at_start:
                form.fields[name] = _field(about, rules.values()[name])
                form.fields[name].label = f"Under {rules.title}: {str(form.fields[name].label).lower()}"

    def start(values: Values) -> str:
        known = RULE_SETS[values["rules"]].settings()
        settings = {name: value for name, value in values.items() if name in known and value != ""}
        chosen = {"name": values["name"], "rules": values["rules"], "calendar": values["calendar"] or DEFAULT}
        return starting.start_campaign(user=user, settings=settings, **chosen).campaign.get_absolute_url()

    return dialog(
        request,
        form,
        start,
        then=lambda to: reply_done(request, "", to=to),
        title="New campaign",
        submit="Start campaign",
    )


@require_POST
@sign_in_required
def try_sample(request: HttpRequest, user: User) -> HttpResponse:
    return reply_done(
        request, "", to=submit_once(request, lambda: sample.create(user=user).referee.campaign.get_absolute_url())
    )


@referee_required
def settings(request: HttpRequest, member: Member) -> HttpResponse:
    rules = rules_of(member.campaign)
    values = [(about, dict(about.choices).get(value, f"{value:,}")) for about, value in rules.described()]
    context = {"rules": rules, "values": values, "lists": LISTS}
    webhook = Webhook.objects.filter(campaign=member.campaign).defer("url").first()
    return render(request, "settings/settings.html", context | {"webhook": webhook})


@referee_required
def configure(request: HttpRequest, member: Member) -> HttpResponse:
    rules, form = rules_of(member.campaign), EditForm(posted_data(request))
    form.fields["name"] = Text("The campaign’s name", required=True, initial=member.campaign.name)
    form.fields |= {name: _field(about, rules.values()[name]) for name, about in rules.settings().items()}
    form.remember()

    def save(seat: Member) -> None:
        changes = {name: value for name, value in form.changes.items() if value != ""}
        configure_campaign(member=seat, name=changes.pop("name", None), settings=changes)

    return dialog(
        request,
        form,
        lambda _: save(member),
        warn=lambda _: if_ranks_are_lost(member, save),
        title="Name and rules",
        lead="No change alters a past roll, or a course already begun.",
        submit="Save",
        back=member.campaign.url("settings"),
    )


class PaceForm(EditForm):
    days = Number("Days in the game", required=True, help_text="0 means no tie.")
    real_days = Number("For this many real days", required=True)
    short = ("days", "real_days")


@referee_required
def pace(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    stored = {"days": campaign.pace_days, "real_days": campaign.pace_real_days}
    form = PaceForm(posted_data(request), initial=stored)
    form.remember()
    return dialog(
        request,
        form,
        lambda _: campaigns.set_pace(member=member, **stored | form.changes),
        title="Tie the campaign to real time",
        lead="When real time runs ahead, the table offers to catch up. The date never moves by itself.",
        submit="Save",
        back=campaign.url("settings"),
    )


class WebhookForm(Form):
    url = Text("The webhook’s address", required=True, placeholder="https://discord.com/api/webhooks/…")


@referee_required
def connect_discord(request: HttpRequest, member: Member) -> HttpResponse:
    return dialog(
        request,
        WebhookForm(posted_data(request)),
        lambda values: webhooks.connect(member=member, **values),
        title="Post to Discord",
        lead="In the channel’s settings, open Integrations, make a webhook and copy its address.",
        submit="Connect",
        back=member.campaign.url("settings"),
    )


@require_POST
@referee_required
def disconnect_discord(request: HttpRequest, member: Member) -> HttpResponse:
    return reply_to_tap(request, lambda: webhooks.disconnect(member=member))


class DeleteForm(Form):
    name = Text("Type the campaign’s name to confirm", required=True)


@referee_required
def delete(request: HttpRequest, member: Member) -> HttpResponse:
    name = member.campaign.name

    def confirm(values: Values) -> None:
        if name_key(values["name"]) != name_key(name):
            raise Refusal(f"The campaign is called {name}.", "name")
        campaigns.delete(member=member)

    return dialog(
        request,
        DeleteForm(posted_data(request)),
        confirm,
        then=lambda _: reply_done(request, f"{name} is deleted.", to="/"),
        title=f"Delete {name}",
        lead="Its characters and its whole log go with it, and this cannot be undone. Export it first.",
        submit="Delete for good",
    )
