"""Coming home: the whole form, and the treasure that is typed beside the roller."""

from decimal import Decimal

from django import forms

from campaign.errors import Refusal
from campaign.forms.base import Form
from campaign.forms.fields import Day, Number, Text, Tick
from campaign.models import Member
from skills.forms.amounts import Gold, Proportion
from skills.forms.roller import RollerForm
from skills.rules import EarnedBy, Sheet
from skills.selectors.expedition import route_of
from skills.selectors.experience import gold_earns
from skills.selectors.homecoming import Homecoming, usual_terms
from skills.selectors.parties import roster_of
from skills.selectors.party_list import is_present


class HomecomingForm(Form):
    """It has a row for each of those `chosen`. With none chosen it lists all in play, and fills in those present.

    A form that is opened with a `treasure` is for that alone, so it starts with no charge.
    """

    amount = Gold("Treasure", placeholder="3000 gp 4000 sp")
    experience = Number("Other experience", placeholder="such as for monsters")
    is_charged = Tick("Charge the amounts below for upkeep or wages")
    leaves_the_place = Tick("")
    reason = Text("What it is from", placeholder="treasure")
    charged_for = Text("What the charge is for", placeholder="upkeep")
    charges_earn = Tick("The charge earns experience, as gold spent")
    awards_due = Tick("Award the experience that gold has earned them", initial=True)
    allow_debt = Tick("Allow a debt if a purse is short")
    remember = Tick("Remember these shares and charges for next time", initial=True)

    short = ("amount", "experience", "reason", "charged_for")
    folded = ("reason", "charged_for", "charges_earn", "awards_due", "allow_debt", "remember", "day")

    def __init__(self, member: Member, data: object, chosen: list[Sheet], treasure: str) -> None:
        super().__init__(data, initial={"amount": treasure, "is_charged": not treasure})
        roster = roster_of(member)
        usual = usual_terms(member)
        self.sheets = chosen or roster.playing
        self.fields["day"] = Day.backdating(member.campaign)
        for sheet in self.sheets:
            share, charge = usual[sheet.id] if sheet.id in usual and (chosen or is_present(sheet)) else (None, 0)
            self.fields[f"share-{sheet.id}"] = Proportion(f"{sheet.name}’s share", initial=share, placeholder="none")
            self.fields[f"charge-{sheet.id}"] = Gold(
                f"{sheet.name}’s charge", initial=charge or None, placeholder="none"
            )
        if place := route_of(member.campaign).place:
            self.fields["leaves_the_place"].label = f"They have left {place.name}"
            self.initial["leaves_the_place"] = not treasure
        else:
            self.drop("leaves_the_place")
        if not roster.keeps_experience:
            self.drop("experience")
        if not gold_earns(member.campaign):
            self.drop("awards_due")
        if gold_earns(member.campaign) != EarnedBy.SPENDING:
            self.drop("charges_earn")

    @property
    def rows(self) -> list[tuple[Sheet, forms.BoundField, forms.BoundField]]:
        return [(sheet, self[f"share-{sheet.id}"], self[f"charge-{sheet.id}"]) for sheet in self.sheets]

    @property
    def plain_fields(self) -> list[forms.BoundField]:
        return [field for field in super().plain_fields if not field.name.startswith(("share-", "charge-"))]

    def homecoming(self) -> Homecoming:
        """A blank share leaves its character out this time, and is not remembered."""
        values = self.cleaned_data
        shares: dict[str, Decimal] = {}
        charges: dict[str, int] = {}
        for sheet, share, charge in self.rows:
            if str(share.data or "").strip():
                shares[sheet.id] = values[share.name]
            if values["is_charged"] and (sheet.id in shares or values[charge.name] is not None):
                charges[sheet.id] = values[charge.name] or 0
        return Homecoming(
            shares,
            treasure=values["amount"],
            experience=values.get("experience"),
            charges=charges,
            charges_earn=values.get("charges_earn", False),
            leaves_the_place=values.get("leaves_the_place", False),
            awards_due=values.get("awards_due", False),
            **{name: values[name] for name in ("reason", "charged_for", "allow_debt", "remember", "day")},
        )


class TreasureForm(Form):
    """The amount that is typed beside the roller. Those chosen there take their usual shares of it."""

    treasure = Gold("Treasure", required=True, error_messages={"required": "Type how much there is to share out."})

    def __init__(self, roller: RollerForm) -> None:
        super().__init__(roller.data)
        self.roller = roller

    def homecoming(self) -> Homecoming:
        if not self.is_valid():
            raise Refusal(str(self.errors["treasure"][0]))
        member = self.roller.member
        usual = usual_terms(member)
        shares = {id: usual[id][0] for id in self.roller.characters if id in usual}
        is_earned_now = gold_earns(member.campaign) == EarnedBy.TREASURE
        return Homecoming(shares, treasure=self.cleaned_data["treasure"], awards_due=is_earned_now)
