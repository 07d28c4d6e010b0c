"""Gold that is gained, spent or given, and the ledger's period."""

from campaign.calendars.reading import Lean
from campaign.forms.base import Form
from campaign.forms.editing import EditForm
from campaign.forms.fields import Choice, Day, Text, Tick
from campaign.models import Campaign, Member
from skills.forms.amounts import Gold
from skills.rules import EarnedBy, Sheet
from skills.selectors.experience import gold_earns
from skills.selectors.parties import roster_of

GAINED = "1"
SPENT = "-1"


class PaymentForm(Form):
    way = Choice("Gold", [(GAINED, "Gained"), (SPENT, "Spent")], radios=True, initial=GAINED)
    amount = Gold("How much", required=True, placeholder="50, or 3 gp 40 sp")
    reason = Text("For what")
    short = ("amount", "reason")
    folded = ("day",)

    def __init__(self, member: Member, data: object) -> None:
        super().__init__(data)
        if member.is_referee:
            self.fields["day"] = Day.backdating(member.campaign)
        self.earns = gold_earns(member.campaign)
        if self.earns:
            how = "is spent, on something that earns" if self.earns == EarnedBy.SPENDING else "was found, and earns"
            self.fields["for_xp"] = Tick(f"It {how} experience")

    def clean(self) -> None:
        if self.errors or not self.cleaned_data.get("for_xp"):
            return
        if (self.signed_amount() < 0) != (self.earns == EarnedBy.SPENDING):
            earning = "spent" if self.earns == EarnedBy.SPENDING else "gained"
            self.add_error("for_xp", f"Only gold that is {earning} earns experience at this table.")

    def signed_amount(self) -> int:
        """A minus sign means spent, whichever way is ticked."""
        amount: int = self.cleaned_data["amount"]
        return -abs(amount) if self.cleaned_data["way"] == SPENT else amount


class StartingPurseForm(EditForm):
    gold = Gold("Starting purse", required=True, placeholder="50, or 3 gp 40 sp")

    def __init__(self, data: object) -> None:
        super().__init__(data)
        self.remember()


class GiftForm(Form):
    taker = Choice("To", required=True)
    amount = Gold("How much", required=True, placeholder="50, or 3 gp 40 sp")
    reason = Text("For what")
    short = ("amount", "reason")
    folded = ("day",)

    def __init__(self, member: Member, giver: Sheet, data: object) -> None:
        super().__init__(data)
        others = [(sheet.id, sheet.name) for sheet in roster_of(member).playing if sheet.id != giver.id]
        self.choose("taker", [("", "Choose someone"), *others])
        if member.is_referee:
            self.fields["day"] = Day.backdating(member.campaign)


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
