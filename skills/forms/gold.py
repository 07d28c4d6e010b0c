"""Gold that is gained, spent, given or shared out, the ledger's period, and the rate of experience."""

import re
from decimal import Decimal
from typing import Any

from django import forms

from campaign.calendars.reading import Lean
from campaign.forms.base import Form
from campaign.forms.editing import EditForm
from campaign.forms.fields import Choice, Day, Number, Text, Tick
from campaign.models import Campaign, Member
from skills.forms.roller import RollerForm
from skills.rules import Sheet, from_hundredths
from skills.selectors.parties import roster_of
from skills.selectors.party_list import is_present
from skills.selectors.treasure import usual_shares

GAINED = "1"
SPENT = "-1"
FRACTIONS = {"1/2": ".5", "½": ".5", "half": ".5", "1/4": ".25", "¼": ".25", "3/4": ".75", "¾": ".75"}
# A whole number may stand before the fraction, as in `1½` or `1 1/2`.
MIXED_NUMBER = re.compile(r"(?:([0-9]+)(?: |(?=[½¼¾])))?(.+)")
DECIMAL = re.compile(r"[0-9]{1,9}|[0-9]{0,9}\.[0-9]{1,9}")


class Proportion(Text):
    """A number as people write a share: `2`, `0.5`, `1/2` or `1½`. A blank is 0."""

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label, **options)
        self.widget.attrs["inputmode"] = "decimal"

    def clean(self, value: Any) -> Decimal:
        # A phone's number pad may have a comma for its decimal point.
        text = re.sub(r",(?=[0-9]{1,2}$)", ".", super().clean(value).lower())
        mixed = MIXED_NUMBER.fullmatch(text)
        if mixed and mixed[2] in FRACTIONS:
            text = (mixed[1] or "") + FRACTIONS[mixed[2]]
        if text and not DECIMAL.fullmatch(text):
            raise forms.ValidationError("Type a number, such as 1 or 0.5.")
        return Decimal(text or 0)


class PaymentForm(Form):
    way = Choice("Gold", [(GAINED, "Gained"), (SPENT, "Spent")], radios=True, initial=GAINED)
    amount = Number("How much, in gp", required=True)
    reason = Text("For what")
    short = ("amount", "reason")
    folded = ("day",)

    def __init__(self, member: Member, data: object) -> None:
        super().__init__(data)
        if member.is_referee:
            self.fields["day"] = Day.backdating(member.campaign)

    def signed_amount(self) -> int:
        """A minus sign means spent, whichever way is ticked."""
        amount: int = self.cleaned_data["amount"]
        return -abs(amount) if self.cleaned_data["way"] == SPENT else amount


class StartingPurseForm(EditForm):
    gold = Number("Starting purse, in gp", required=True)

    def __init__(self, data: object) -> None:
        super().__init__(data)
        self.remember()


class GiftForm(Form):
    taker = Choice("To", required=True)
    amount = Number("How much, in gp", required=True)
    reason = Text("For what")
    short = ("amount", "reason")
    folded = ("day",)

    def __init__(self, member: Member, giver: Sheet, data: object) -> None:
        super().__init__(data)
        others = [(sheet.id, sheet.name) for sheet in roster_of(member).playing if sheet.id != giver.id]
        self.choose("taker", [("", "Choose someone"), *others])
        if member.is_referee:
            self.fields["day"] = Day.backdating(member.campaign)


class SharingForm(Form):
    """It has a share for each of those `chosen`. With none chosen it lists all in play, and fills in those present."""

    amount = Number("How much, in gp", required=True)
    reason = Text("What it is", placeholder="treasure")
    folded = ("day",)

    def __init__(self, member: Member, data: object, chosen: list[Sheet], amount: str) -> None:
        super().__init__(data, initial={"amount": amount})
        usual = usual_shares(member)
        self.sheets = chosen or roster_of(member).playing
        for sheet in self.sheets:
            takes_part = chosen or is_present(sheet)
            share = usual.get(sheet.id) if takes_part else None
            label = f"{sheet.name} (hidden)" if sheet.character.hidden else sheet.name
            self.fields[f"share-{sheet.id}"] = Proportion(label, initial=share, placeholder="no share")
        self.short = tuple(f"share-{sheet.id}" for sheet in self.sheets)
        self.fields["remember"] = Tick("Remember these shares for next time", initial=True)
        self.fields["day"] = Day.backdating(member.campaign)

    def shares(self) -> dict[str, Decimal]:
        """One that is left blank is no share this time, and is left out so that it is not remembered."""
        fields = {sheet.id: f"share-{sheet.id}" for sheet in self.sheets}
        return {id: self.cleaned_data[name] for id, name in fields.items() if str(self[name].data or "").strip()}


class TreasureForm(Form):
    """The amount that is typed beside the roller. Those chosen there take their usual shares of it."""

    treasure = Number("Treasure", required=True, error_messages={"required": "Type how much there is to share out."})

    def __init__(self, roller: RollerForm) -> None:
        super().__init__(roller.data)
        self.roller = roller

    def shares(self) -> dict[str, Decimal]:
        usual = usual_shares(self.roller.member)
        return {id: usual[id] for id in self.roller.characters if id in usual}


class ExperienceRateForm(Form):
    rate = Proportion("XP for each gp", placeholder="none", help_text="Such as 1 or 0.5. Leave it blank to give none.")

    def __init__(self, campaign: Campaign, data: object) -> None:
        super().__init__(data, initial={"rate": from_hundredths(campaign.experience_rate) or None})


class AwardForm(Form):
    """`expected` is the experience that the page showed as due."""

    expected = Number("")


class LedgerPeriodForm(Form):
    def __init__(self, campaign: Campaign, data: object) -> None:
        super().__init__(data, initial={"first": 0, "last": campaign.day})
        self.fields["first"] = Day("From", campaign, lean=Lean.PAST)
        self.fields["last"] = Day("To", campaign)

    def clean(self) -> None:
        if self.errors:
            return
        first, last = self._given_period()
        if first > last:
            self.add_error("last", "That is before the first date.")

    def period(self) -> tuple[int, int]:
        """The first day and the last. It is the whole campaign unless the form gives a valid period."""
        return self._given_period() if self.is_valid() else (self.initial["first"], self.initial["last"])

    def _given_period(self) -> tuple[int, int]:
        given = {name: day for name, day in self.cleaned_data.items() if day is not None}
        days = {**self.initial, **given}
        return days["first"], days["last"]
