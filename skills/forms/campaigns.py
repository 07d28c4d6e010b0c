"""Starting a campaign, changing its settings, and deleting it."""

from django import forms

from campaign.calendars.presets import DEFAULT, PRESETS
from campaign.forms.base import Form, Values
from campaign.forms.editing import EditForm
from campaign.forms.fields import Choice, Number, Text
from campaign.models import Campaign
from campaign.wording import name_key
from skills.rules import RULE_SETS, Setting
from skills.selectors.loading import rules_of


def _setting_field(about: Setting, value: int) -> forms.Field:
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

    def __init__(self, data: object) -> None:
        super().__init__(data)
        for rules in RULE_SETS.values():
            for name, about in rules.settings().items():
                if about.asked_at_start:
                    field = _setting_field(about, rules.values()[name])
                    field.label = f"Under {rules.title}: {str(field.label).lower()}"
                    self.fields[name] = field

    def clean_calendar(self) -> str:
        return str(self.cleaned_data["calendar"] or DEFAULT)

    def settings(self) -> Values:
        """The form asks about every rule set, and only the answers for the chosen one count."""
        known = RULE_SETS[self.cleaned_data["rules"]].settings()
        return {name: value for name, value in self.cleaned_data.items() if name in known and value != ""}


class SettingsForm(EditForm):
    name = Text("The campaign’s name", required=True)

    def __init__(self, campaign: Campaign, data: object) -> None:
        super().__init__(data, initial={"name": campaign.name})
        rules = rules_of(campaign)
        for name, about in rules.settings().items():
            self.fields[name] = _setting_field(about, rules.values()[name])
        self.remember()

    def changed_settings(self) -> Values:
        return {name: value for name, value in self.changes.items() if name != "name" and value != ""}


class PaceForm(EditForm):
    days = Number("Days in the game", required=True, help_text="0 means no tie.")
    real_days = Number("For this many real days", required=True)
    short = ("days", "real_days")

    def __init__(self, campaign: Campaign, data: object) -> None:
        super().__init__(data, initial={"days": campaign.pace_days, "real_days": campaign.pace_real_days})
        self.remember()

    def pace(self) -> Values:
        """What the user changed, and for the rest what is stored."""
        return {**self.initial, **self.changes}


class WebhookForm(Form):
    url = Text("The webhook’s address", required=True, placeholder="https://discord.com/api/webhooks/…")


class DeleteCampaignForm(Form):
    name = Text("Type the campaign’s name to confirm", required=True)

    def __init__(self, campaign: Campaign, data: object) -> None:
        super().__init__(data)
        self.campaign = campaign

    def clean_name(self) -> str:
        if name_key(self.cleaned_data["name"]) != name_key(self.campaign.name):
            raise forms.ValidationError(f"The campaign is called {self.campaign.name}.")
        return self.campaign.name
