"""Choosing a place, passing several steps, and keeping timers."""

from django import forms

from campaign.forms.base import Form
from campaign.forms.editing import EditForm
from campaign.forms.fields import Choice, Number, Text, Tick
from campaign.models import Member
from skills.rules import MOST_STEPS_AT_ONCE, Step
from skills.selectors.expedition import Expedition, best_guide, can_guide, route_of
from skills.selectors.parties import roster_of
from skills.selectors.party_list import is_present


class PlaceForm(Form):
    """The place comes from the button that is pressed."""

    guide = Choice("Guide", help_text="They roll to find the way and to forage.")
    place = Text("Place")

    def __init__(self, member: Member, data: object) -> None:
        super().__init__(data)
        roster = roster_of(member)
        route = route_of(member.campaign)
        best = best_guide(member)
        labels = {}
        for sheet in sorted(
            filter(can_guide, roster.playing), key=lambda sheet: (sheet != best, not is_present(sheet))
        ):
            remark = "the best of those present" if sheet == best else ""
            if not is_present(sheet):
                remark = "hidden" if sheet.character.hidden else sheet.status
            labels[sheet.id] = f"{sheet.name} ({remark})" if remark else sheet.name
        self.choose("guide", [*labels.items(), ("", "Nobody")])
        remembered = route.guide_in(roster)
        keeps_their_choice = route.place is not None and (remembered or not route.stored.guide)
        offered = remembered if keeps_their_choice or (remembered and is_present(remembered)) else best
        self.initial["guide"] = offered.id if offered else ""


class StepForm(Form):
    """`by` and `taken` say what the page was showing. The strip's buttons send these fields in their address."""

    by = forms.ChoiceField(choices=[(each.value, each.value) for each in Step], widget=forms.HiddenInput)
    taken = forms.IntegerField(widget=forms.HiddenInput)
    rest = Tick("They rest")


class StepsForm(StepForm):
    steps = Number("", required=True, placeholder=f"up to {MOST_STEPS_AT_ONCE}")

    field_order = ["steps"]

    def __init__(self, expedition: Expedition, data: object) -> None:
        step = Step.DAY if expedition.is_travelling else Step.TURN
        super().__init__(data, initial={"by": step, "taken": expedition.steps_taken})
        self.fields["steps"].label = f"How many {step}s"
        if expedition.is_travelling:
            self.drop("rest")


class TimerForm(Form):
    name = Text("Name", required=True, placeholder="such as Light spell")
    turns = Text("Turns", required=True, placeholder="12, or 1d6+6")
    secret = Tick("Secret: only referees see it")

    short = ("name", "turns")


class TurnsLeftForm(EditForm):
    turns = Number("Turns left", required=True)

    def __init__(self, turns_left: int, data: object) -> None:
        super().__init__(data, initial={"turns": turns_left})
        self.remember()
