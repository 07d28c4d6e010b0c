"""The rows that the roller grows: one for each character who rolls, and one for each opponent."""

from typing import Any

from django import forms

from campaign.forms.base import Form, sharing_fields
from campaign.forms.fields import Text
from campaign.wording import name_key
from skills.forms.dice import Modifier, RealDice
from skills.rules import Entrant, Roster

LONGEST_QUOTE = 20


class RollerNumber(Modifier):
    """Several of the roller's fields share one place for messages, so this one's message quotes what was typed."""

    def __init__(self, label: str) -> None:
        super().__init__(label, signed=True)

    def to_python(self, value: Any) -> int | None:
        try:
            return super().to_python(value)
        except forms.ValidationError:
            typed = str(value).strip()[:LONGEST_QUOTE]
            raise forms.ValidationError(f"“{typed}” is not a whole number, such as 2 or −1.") from None


@sharing_fields
class CharacterRow(Form):
    """What one member of a group has for themselves alone. Its prefix is their id."""

    chance = Text("Chance")
    modifier = RollerNumber("Further modifier")
    faces = RealDice()

    def __init__(self, character: str, data: object) -> None:
        super().__init__(data, prefix=character)
        self.character = character


class OpponentRow(Form):
    """An opponent with a sheet is asked for a skill and an ability, and one without for a rank."""

    skill = Text("Skill")
    ability = Text("Ability")
    rank = Text("Rank")
    modifier = RollerNumber("Modifier")
    faces = RealDice()

    def __init__(self, roster: Roster, name: str, position: int, data: object) -> None:
        super().__init__(data, prefix=f"foe{position}")
        self.roster = roster
        self.name = name
        self.has_sheet = is_a_character(name, roster)

    def entrant(self) -> Entrant:
        values = self.cleaned_data
        sheet = self.roster.named(self.name, "opponent")
        return Entrant(
            character=sheet.id if sheet else "",
            skill=values["skill"],
            ability=values["ability"] or None,
            modifier=values["modifier"] or 0,
            faces=values["faces"],
            name=self.name,
            rank=values["rank"],
        )


def is_a_character(name: str, roster: Roster) -> bool:
    return any(name_key(sheet.name) == name_key(name) for sheet in roster.sheets.values())
