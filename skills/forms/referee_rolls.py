"""The referee's own rolls: one that is saved in the list, and one that is made once."""

from django import forms

from campaign.forms.base import Form, Values
from campaign.forms.fields import Choice, Number, Text
from skills.forms.catalogue import ListRowForm
from skills.forms.dice import RealDice
from skills.forms.short_lists import read_modifiers, write_modifiers
from skills.rules import ABILITIES, RefereeRollRequest, Visibility, read_result_lines

WHO_SEES = [(Visibility.SECRET.value, "Only referees"), (Visibility.PUBLIC.value, "Everyone")]


class RollFields(Form):
    name = Text("Name", required=True, placeholder="such as Morale")
    roll = Text("Chance or dice", required=True, placeholder="1-in-6, 25% or 2d6")
    visibility = Choice("Who sees it", WHO_SEES, required=True)
    results = Text(
        "Results",
        widget=forms.Textarea({"rows": 5}),
        help_text="Optional, for dice. One to a line, as in “2: Attacks” or “3-5 Hostile”. Players never see the list.",
    )


class SavedRollForm(RollFields, ListRowForm):
    ability = Choice("The chosen character adds their modifier for", [("", "Nothing"), *ABILITIES.items()])
    modifiers = Text(
        "Its own modifiers for that ability",
        placeholder="the system’s",
        widget=forms.Textarea({"rows": 3}),
        help_text="By score, as in “3: -2, 4-8: -1, 13-17: +1, 18: +2”.",
    )

    short = ("roll", "visibility")
    folded = ("modifiers",)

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
            results=read_result_lines(values["results"]),
            modifier=values["modifier"] or 0,
            visibility=Visibility(values["visibility"]),
            faces=values["faces"],
            note=values["note"],
        )
