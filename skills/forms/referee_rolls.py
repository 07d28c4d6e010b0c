"""The referee's own rolls: one that is saved in the list, and one that is made once."""

from django import forms

from campaign.errors import Refusal
from campaign.forms.base import Form, Values
from campaign.forms.fields import Choice, Number, Text, Ticks
from campaign.models import Member
from skills.forms.catalogue import ListRowForm
from skills.forms.dice import RealDice
from skills.forms.short_lists import read_modifiers, write_modifiers
from skills.rules import ABILITIES, RefereeRollRequest, Visibility, die_for
from skills.selectors.expedition import route_of

WHO_SEES = [(Visibility.SECRET.value, "Only referees"), (Visibility.PUBLIC.value, "Everyone")]


class RollFields(Form):
    name = Text("Name", required=True, placeholder="such as Barrow monsters")
    roll = Text("Chance or dice", placeholder="1-in-6, 25% or 2d6")
    visibility = Choice("Who sees it", WHO_SEES, required=True)
    results = Text(
        "Results",
        widget=forms.Textarea({"rows": 5}),
        help_text="Optional. Paste a table, or type one to a line, as in “3-5 Hostile” or “2d4 goblins”. "
        "Dice are thrown, unless they are in brackets. Players never see the list.",
    )

    def clean(self) -> Values:
        """A list that comes with no dice is given the die that suits it."""
        values = self.cleaned_data
        try:
            values["roll"] = values.get("roll") or die_for(values.get("results", ""))
        except Refusal as refusal:
            self.refuse(refusal)
        return values


def saved_roll_choices(member: Member, apart_from: str = "") -> list[tuple[str, str]]:
    names = (roll.name for roll in route_of(member.campaign).saved_rolls.values())
    return [(name, name) for name in sorted(names) if name != apart_from]


def in_rolling_order(member: Member, ticked: list[str], before: list[str]) -> list[str]:
    """Those that were there keep their order. A new list, such as of monsters, goes first, and anything else last."""
    lists = {roll.name for roll in route_of(member.campaign).saved_rolls.values() if roll.results and not roll.ability}
    new = [name for name in ticked if name not in before]
    kept = [name for name in before if name in ticked]
    return [*(name for name in new if name in lists), *kept, *(name for name in new if name not in lists)]


class SavedRollForm(RollFields, ListRowForm):
    ability = Choice("The chosen character adds their modifier for", [("", "Nothing"), *ABILITIES.items()])
    modifiers = Text(
        "Its own modifiers for that ability",
        placeholder="the system’s",
        widget=forms.Textarea({"rows": 3}),
        help_text="By score, as in “3: -2, 4-8: -1, 13-17: +1, 18: +2”.",
    )
    then = Ticks("If it comes up, then roll")

    short = ("roll", "visibility")
    folded = ("modifiers", "then")

    def offer_choices(self) -> None:
        self.choose("then", saved_roll_choices(self.member, apart_from=self.row.name if self.row else ""))

    def clean_then(self) -> list[str]:
        return in_rolling_order(self.member, self.cleaned_data["then"], self.row.then if self.row else [])

    def stored_values(self) -> Values:
        return super().stored_values() | {"modifiers": write_modifiers(self.row.modifiers)}

    def clean_modifiers(self) -> dict[str, int]:
        return read_modifiers(self.cleaned_data["modifiers"])


class RefereeRollForm(RollFields):
    modifier = Number("Modifier", signed=True)
    faces = RealDice()
    note = Text("Note")

    short = ("roll", "visibility", "modifier", "faces")

    def request(self) -> RefereeRollRequest:
        values = self.cleaned_data
        return RefereeRollRequest(
            name=values["name"],
            roll=values["roll"],
            modifier=values["modifier"] or 0,
            visibility=Visibility(values["visibility"]),
            faces=values["faces"],
            note=values["note"],
        ).with_list(values["results"])
