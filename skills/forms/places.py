"""A place, one of its rolls, and a light."""

from campaign.forms.base import Values
from campaign.forms.fields import Choice, Number, Text, Tick, Ticks
from campaign.models import Member
from skills.forms.catalogue import SEEN, ListRowForm
from skills.forms.hints import skill_names
from skills.forms.referee_rolls import in_rolling_order, saved_roll_choices
from skills.rules import PlaceRoll, PlaceRule, Step, Visibility


class PlaceForm(ListRowForm):
    step = Choice("Time goes by", [(Step.TURN.value, "Turns"), (Step.DAY.value, "Days of travel")], required=True)
    rest_every = Number("Rest one turn in", placeholder="no rests")

    short = ("step", "rest_every")


class PlaceRollForm(ListRowForm):
    chance = Text("Chance", placeholder="1-in-6, or 25%")
    every = Number("", placeholder="1")
    skill = Text(
        "The guide’s skill",
        placeholder="none: you roll it",
        help_text="With no skill and no chance, it makes your saved roll of the same name.",
    )
    hazard = Tick("The chance is of a hazard for the guide to escape, such as getting lost")
    then = Ticks("If it comes up, then roll")
    visibility = Choice("Who sees it", SEEN, required=True, initial=Visibility.SECRET.value)
    yields = Text("If it comes up, it brings", placeholder="such as food for 1d6")
    modifier = Number("Modifier", signed=True)

    short = ("chance", "every")
    folded = ("yields", "modifier")

    def __init__(self, member: Member, place: PlaceRule, roll: PlaceRoll | None, data: object) -> None:
        super().__init__(member, roll, data)
        self["every"].label = f"Every so many {place.step}s"

    def offer_choices(self) -> None:
        self.suggest("skill", skill_names(self.roster))
        self.choose("then", saved_roll_choices(self.member))

    def stored_values(self) -> Values:
        return super().stored_values() | {"then": list(self.row.then), "modifier": self.row.modifier or None}

    def clean_every(self) -> int:
        return 1 if self.cleaned_data["every"] is None else int(self.cleaned_data["every"])

    def clean_modifier(self) -> int:
        return int(self.cleaned_data["modifier"] or 0)

    def clean_then(self) -> list[str]:
        return in_rolling_order(self.member, self.cleaned_data["then"], list(self.row.then) if self.row else [])


class LightForm(ListRowForm):
    turns = Text("Turns that it lasts", required=True, placeholder="6, or 1d4+4")
