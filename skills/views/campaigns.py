"""Starting a campaign, its settings, and deleting it."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.calendars.presets import DEFAULT, PRESETS
from campaign.errors import Refusal
from campaign.models import Member, User
from campaign.services import campaigns as existence
from campaign.views.dialogs import Values, dialog, sent
from campaign.views.forms import Choice, EditForm, Form, Number, Text
from campaign.views.guards import refereeing, signed_in
from campaign.views.replies import act_once, done, tapped
from skills.models import Webhook
from skills.reading.parties import rules_of
from skills.rules.basics import key_of
from skills.rules.ruleset import Setting
from skills.rules.sets import RULE_SETS
from skills.services import campaigns, sample, webhooks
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


@signed_in
def create(request: HttpRequest, user: User) -> HttpResponse:
    existence.must_create(user)
    form = NewCampaignForm(sent(request))
    for rules in RULE_SETS.values():
        for name, about in rules.settings().items():
            if about.asked_at_start:
                form.fields[name] = _field(about, rules.values()[name])
                form.fields[name].label = f"Under {rules.title}: {str(form.fields[name].label).lower()}"

    def start(values: Values) -> str:
        known = RULE_SETS[values["rules"]].settings()
        settings = {name: value for name, value in values.items() if name in known and value != ""}
        chosen = {"name": values["name"], "rules": values["rules"], "calendar": values["calendar"] or DEFAULT}
        return campaigns.create(user=user, settings=settings, **chosen).campaign.get_absolute_url()

    return dialog(
        request, form, start, then=lambda to: done(request, "", to=to), title="New campaign", submit="Start campaign"
    )


@require_POST
@signed_in
def try_sample(request: HttpRequest, user: User) -> HttpResponse:
    return done(request, "", to=act_once(request, lambda: sample.create(user=user).referee.campaign.get_absolute_url()))


@refereeing
def settings(request: HttpRequest, member: Member) -> HttpResponse:
    rules = rules_of(member.campaign)
    values = [(about, dict(about.choices).get(value, f"{value:,}")) for about, value in rules.described()]
    context = {"rules": rules, "values": values, "lists": LISTS}
    webhook = Webhook.objects.filter(campaign=member.campaign).defer("url").first()
    return render(request, "settings/settings.html", context | {"webhook": webhook})


@refereeing
def configure(request: HttpRequest, member: Member) -> HttpResponse:
    rules, form = rules_of(member.campaign), EditForm(sent(request))
    form.fields["name"] = Text("The campaign’s name", required=True, initial=member.campaign.name)
    form.fields |= {name: _field(about, rules.values()[name]) for name, about in rules.settings().items()}
    form.remember()

    def save(seat: Member) -> None:
        changes = {name: value for name, value in form.changes.items() if value != ""}
        campaigns.configure(member=seat, name=changes.pop("name", None), settings=changes)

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


@refereeing
def pace(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    stored = {"days": campaign.pace_days, "real_days": campaign.pace_real_days}
    form = PaceForm(sent(request), initial=stored)
    form.remember()
    return dialog(
        request,
        form,
        lambda _: existence.set_pace(member=member, **stored | form.changes),
        title="Tie the campaign to real time",
        lead="When real time runs ahead, the table offers to catch up. The date never moves by itself.",
        submit="Save",
        back=campaign.url("settings"),
    )


class WebhookForm(Form):
    url = Text("The webhook’s address", required=True, placeholder="https://discord.com/api/webhooks/…")


@refereeing
def connect_discord(request: HttpRequest, member: Member) -> HttpResponse:
    return dialog(
        request,
        WebhookForm(sent(request)),
        lambda values: webhooks.connect(member=member, **values),
        title="Post to Discord",
        lead="In the channel’s settings, open Integrations, make a webhook and copy its address.",
        submit="Connect",
        back=member.campaign.url("settings"),
    )


@require_POST
@refereeing
def disconnect_discord(request: HttpRequest, member: Member) -> HttpResponse:
    return tapped(request, lambda: webhooks.disconnect(member=member))


class DeleteForm(Form):
    name = Text("Type the campaign’s name to confirm", required=True)


@refereeing
def delete(request: HttpRequest, member: Member) -> HttpResponse:
    name = member.campaign.name

    def confirm(values: Values) -> None:
        if key_of(values["name"]) != key_of(name):
            raise Refusal(f"The campaign is called {name}.", "name")
        existence.delete(member=member)

    return dialog(
        request,
        DeleteForm(sent(request)),
        confirm,
        then=lambda _: done(request, f"{name} is deleted.", to="/"),
        title=f"Delete {name}",
        lead="Its characters and its whole log go with it, and this cannot be undone. Export it first.",
        submit="Delete for good",
    )
