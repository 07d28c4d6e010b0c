"""Starting a campaign, changing its settings, and deleting it."""

from django import forms
from django.utils.html import format_html

from campaign.calendars import presets as calendars
from campaign.forms.base import Form, Values
from campaign.forms.editing import EditForm
from campaign.forms.fields import Choice, Number, Text
from campaign.models import Campaign
from campaign.wording import name_key
from skills.rules import BOOKS, PRESETS, settings_of

NO_BOOK = "none"


def _described(title: str, summary: str) -> str:
    return format_html("<span><b>{}</b> <small>{}</small></span>", title, summary)


PRESET_CHOICES = [(key, _described(preset.title, preset.summary)) for key, preset in PRESETS.items()]
BOOK_CHOICES = [(key, _described(book.title, book.summary)) for key, book in BOOKS.items()]


class NewCampaignForm(Form):
    name = Text("Name", required=True, placeholder="The Western Marches")
    rules = Choice(
        "Skill system",
        PRESET_CHOICES,
        radios=True,
        required=True,
        initial=next(iter(PRESETS)),
    )
    book = Choice(
        "Book of chances",
        [*BOOK_CHOICES, (NO_BOOK, _described("None", "You type each chance, or write tables of your own."))],
        radios=True,
        initial=next(iter(BOOKS)),
        help_text="You can change either later, under Settings.",
    )
    calendar = Choice(
        "Calendar",
        [(key, preset.label) for key, preset in calendars.PRESETS.items()],
        initial=calendars.DEFAULT,
        help_text="You can edit it, or import your own, later.",
    )
    untrained = forms.TypedChoiceField(
        label="Under Simple Skills, untrained rolls take (a house ruling)",
        choices=[(0, "No penalty"), (-1, "−1"), (-2, "−2")],
        coerce=int,
        initial=-1,
        required=False,
    )

    folded = ("calendar", "untrained")

    def clean_book(self) -> str:
        return "" if self.cleaned_data["book"] == NO_BOOK else str(self.cleaned_data["book"])

    def clean_calendar(self) -> str:
        return str(self.cleaned_data["calendar"] or calendars.DEFAULT)

    def settings(self) -> Values:
        """An answer counts only if the chosen preset has that setting."""
        known = settings_of(PRESETS[self.cleaned_data["rules"]].rules)
        return {name: value for name, value in self.cleaned_data.items() if name in known and value != ""}


class CampaignNameForm(EditForm):
    name = Text("The campaign’s name", required=True)

    def __init__(self, campaign: Campaign, data: object) -> None:
        super().__init__(data, initial={"name": campaign.name})
        self.remember()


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
