"""The rows that the roller grows: one for each character who rolls, and one for each opponent."""

from collections import Counter
from typing import Any

from django import forms
from django.utils.text import slugify

from campaign import limits
from campaign.forms.base import Form, sharing_fields
from campaign.forms.fields import Choice, Text
from campaign.wording import name_key
from skills.forms.dice import Modifier, RealDice
from skills.rules import Edge, Entrant, Roster, Sheet

LONGEST_QUOTE = 20
EDGES = [("", "Neither"), *((each.value, each.capitalize()) for each in Edge)]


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


class Row(Form):
    @property
    def is_filled_in(self) -> bool:
        return any(str(field.data or "").strip() for field in self)


@sharing_fields
class CharacterRow(Row):
    """What one member of a group has for themselves alone. Its prefix is their id."""

    chance = Text("Chance")
    modifier = RollerNumber("Further modifier")
    faces = RealDice()

    def __init__(self, character: str, data: object) -> None:
        super().__init__(data, prefix=character)
        self.character = character


class OpponentRow(Row):
    """An opponent with a sheet is asked for a skill and an ability, and one without for a rank.

    Its prefix comes from the opponent's name, so that its terms stay with them as others come and go.
    """

    skill = Text("Skill")
    ability = Text("Ability")
    rank = Text("Rank")
    modifier = RollerNumber("Modifier")
    edge = Choice("Advantage", EDGES)
    faces = RealDice()

    def __init__(self, roster: Roster, name: str, prefix: str, data: object, sheet: Sheet | None = None) -> None:
        """`sheet` is that of an opponent who was chosen from the party, and not named."""
        super().__init__(data, prefix=prefix)
        self.roster = roster
        self.name = name
        self.sheet = sheet
        self.has_sheet = sheet is not None or is_a_character(name, roster)

    def entrant(self) -> Entrant:
        values = self.cleaned_data
        sheet = self.sheet or self.roster.named(self.name, "opponent")
        return Entrant(
            character=sheet.id if sheet else "",
            skill=values["skill"],
            ability=values["ability"] or None,
            modifier=values["modifier"] or 0,
            faces=values["faces"],
            name=self.name,
            rank=values["rank"],
            edge=Edge(values["edge"]) if values["edge"] else None,
        )


def opponent_rows(roster: Roster, chosen: str, typed: str, data: object) -> list[OpponentRow]:
    """The opponent chosen from the party, and then those typed. Commas set those apart, unless the whole is a name."""
    sheet = roster.sheets.get(chosen)
    rows = [OpponentRow(roster, sheet.name, "opponent", data, sheet)] if sheet else []
    names = [typed] if is_a_character(typed, roster) else typed.split(",", limits.OPPONENTS)
    namesakes: Counter[str] = Counter()
    for name in filter(None, map(str.strip, names)):
        slug = slugify(name[: limits.NAME], allow_unicode=True)
        namesakes[slug] += 1
        rows.append(OpponentRow(roster, name, f"foe{namesakes[slug]}-{slug}", data))
    return rows


def is_a_character(name: str, roster: Roster) -> bool:
    return any(name_key(sheet.name) == name_key(name) for sheet in roster.sheets.values())
