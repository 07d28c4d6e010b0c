"""Starting a campaign, changing its settings, and deleting it."""

from django import forms
from django.forms.boundfield import BoundWidget
from django.utils.html import format_html

from campaign.calendars import presets as calendars
from campaign.forms.base import Form, Values
from campaign.forms.editing import EditForm
from campaign.forms.fields import Choice, Number, Text, Tick
from campaign.models import Campaign
from campaign.wording import name_key
from skills.rules import BOOKS, PRESETS, settings_of

NO_BOOK = "none"
# A new campaign is offered this many presets at first sight, and the rest a tap away.
PRESETS_IN_SIGHT = 3


def _described(title: str, summary: str, css_class: str = "") -> str:
    return format_html('<span class="{}"><b>{}</b> <small>{}</small></span>', css_class, title, summary)


PRESET_CHOICES = [
    (key, _described(preset.title, preset.summary, "own-thieves" if preset.has_own_thieves else ""))
    for key, preset in PRESETS.items()
]
BOOK_CHOICES = [(key, _described(book.title, book.summary)) for key, book in BOOKS.items()]


class ThievesChoice(Form):
    """Whether a book brings its thieves. Only one of the ticks counts under any system, and only that one is shown.

    Each departs from what is usual there, so a form that nobody touches is right whichever system is chosen.
    """

    with_thieves = Tick(
        "Use the book’s thieves too",
        help_text="This system has thieves of its own, so the book’s are usually left out.",
    )
    without_thieves = Tick(
        "Leave out the book’s thieves",
        help_text="Assassins and monks go too. Listening, searching, doors and the races’ chances stay.",
    )

    @staticmethod
    def tick_for(preset: str) -> str:
        has_own_thieves = preset in PRESETS and PRESETS[preset].has_own_thieves
        return "with_thieves" if has_own_thieves else "without_thieves"

    def wants_thieves(self, preset: str) -> bool:
        tick = self.tick_for(preset)
        return bool(self.cleaned_data[tick]) == (tick == "with_thieves")


class NewCampaignForm(ThievesChoice):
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
        [*((key, book.title) for key, book in BOOKS.items()), (NO_BOOK, "None")],
        initial=next(iter(BOOKS)),
        help_text="It gives classes and races their chances at listening, doors and the like.",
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

    @property
    def first_presets(self) -> list[BoundWidget]:
        return self["rules"].subwidgets[:PRESETS_IN_SIGHT]

    @property
    def other_presets(self) -> list[BoundWidget]:
        return self["rules"].subwidgets[PRESETS_IN_SIGHT:]

    @property
    def has_chosen_another_preset(self) -> bool:
        return any(each.data["selected"] for each in self.other_presets)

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
