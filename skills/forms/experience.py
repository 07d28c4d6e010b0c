"""The campaign's terms for experience and levels, an award, and a level."""

from django import forms

from campaign.forms.base import Form, Values
from campaign.forms.editing import EditForm
from campaign.forms.fields import Choice, Number
from campaign.models import Campaign
from skills.forms.amounts import DaysOrDice, Gold, Proportion
from skills.models.stored import training_from_text
from skills.rules import EarnedBy, Sheet, from_hundredths
from skills.selectors.experience import gold_earns

NOTHING = "nothing"
WHAT_GOLD_EARNS = [
    (NOTHING, "Nothing"),
    (EarnedBy.TREASURE.value, "Experience when it is found"),
    (EarnedBy.SPENDING.value, "Experience when it is spent, as the Middle Road advises"),
]
TRAINING_FIELDS = {"days", "price", "price_per_level"}


class ExperienceTermsForm(EditForm):
    earned_by = Choice("Gold earns", WHAT_GOLD_EARNS, radios=True, required=True)
    rate = Proportion("XP for each gp", help_text="A new rate leaves past awards as they are.")
    price = Gold("Its price", placeholder="nothing")
    price_per_level = Gold("And for each level held", placeholder="nothing")

    field_order = ["earned_by", "rate", "days", "price", "price_per_level"]
    short = ("price", "price_per_level")

    def __init__(self, campaign: Campaign, data: object) -> None:
        training = training_from_text(campaign.level_training)
        rate = from_hundredths(campaign.experience_rate)
        initial: Values = {"earned_by": gold_earns(campaign) or NOTHING, "rate": rate or 1}
        if training:
            initial |= {name: getattr(training, name) or None for name in TRAINING_FIELDS}
        super().__init__(data, initial=initial)
        self.fields["days"] = DaysOrDice("Days of training for a level", campaign, placeholder="none, or 1d3 weeks")
        self.order_fields(self.field_order)
        self.remember()

    def clean(self) -> None:
        values = self.cleaned_data
        if self.errors:
            return
        if values["earned_by"] != NOTHING and not values["rate"]:
            self.add_error("rate", "Give a rate, such as 1.")
        if values["days"] is None and (values["price"] or values["price_per_level"]):
            self.add_error("days", "Training that has a price takes at least a day.")

    def terms(self) -> Values:
        """What has changed, as `set_experience` takes it."""
        values = self.cleaned_data
        changes: Values = {}
        if self.changes.keys() & {"earned_by", "rate"}:
            earns_nothing = values["earned_by"] == NOTHING
            changes = {"rate": 0} if earns_nothing else {"rate": values["rate"], "earned_by": values["earned_by"]}
        if self.changes.keys() & TRAINING_FIELDS:
            prices = {name: values[name] or 0 for name in ("price", "price_per_level")}
            changes["level_training"] = None if values["days"] is None else {"days": str(values["days"]), **prices}
        return changes


class AwardForm(Form):
    """`expected` is the experience that the page showed as due."""

    expected = Number("")


class LevelForm(Form):
    """`counted_on` is the sheet's count of levels, as the page showed it."""

    calling = Choice("In which class", radios=True, required=True)
    counted_on = forms.IntegerField(widget=forms.HiddenInput)

    aliases = {"class": "calling"}

    def __init__(self, sheet: Sheet, data: object) -> None:
        super().__init__(data, initial={"counted_on": sheet.levels_counted_on})
        self.choose("calling", classes_to_raise(sheet))
        if not sheet.character.has_several_classes:
            self.drop("calling")


def classes_to_raise(sheet: Sheet) -> list[tuple[str, str]]:
    who = sheet.character
    return [(name, f"{name}, to level {who.level_in(name) + 1}") for name in who.classes]
