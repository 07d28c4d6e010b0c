"""The editor of the system's roll: its direction, its numbers, its naturals and the abilities' modifiers."""

from typing import Any

from campaign.forms.fields import Choice, Number, Text, Tick
from skills.forms.rules.editor import Draft, Json, RulesEditor
from skills.forms.rules.row_lists import RowForm, RowList
from skills.rules import MOST_DIFFICULTIES, MOST_STEPS, Naturals

NATURALS = (
    (Naturals.NONE.value, "Nothing by themselves"),
    (Naturals.WORST.value, "The worst always fails"),
    (Naturals.BOTH.value, "The worst fails, and the best succeeds"),
    (Naturals.SECOND_DIE.value, "A sure or hopeless roll throws two dice"),
)


class DifficultyForm(RowForm):
    key = Text("Word")
    value = Number("Number", placeholder="no roll")
    known_by = "key"


class ModifierForm(RowForm):
    key = Number("From score")
    value = Number("Modifier", signed=True)
    known_by = "key"


class RollEditor(RulesEditor):
    title = Text("What these rules are called")
    direction = Choice(
        "A roll succeeds",
        (("high", "High: it reaches the number"), ("low", "Low: it does not pass the number")),
        required=True,
    )
    target = Number("The usual number", help_text="Leave it blank if the referee names one each time.")
    under_score = Tick("Roll under the ability’s score instead")
    naturals = Choice("What the worst and best natural rolls do", NATURALS, required=True)
    top_face = Tick("In a contest, the best natural roll always beats the worst")
    half_level = Tick("Thieves hold the second rank in thief skills, and add half their level")
    origins_teach = Tick("A background or a class gives the second rank in its skills")
    claims_own_dice = Tick("A typed chance on the rank’s own dice, such as 2d6 9+, is the usual roll")

    short = ("direction", "target")
    folded = ("top_face", "half_level", "origins_teach", "claims_own_dice")
    row_lists = (
        RowList("difficulties", "difficulty", DifficultyForm, MOST_DIFFICULTIES),
        RowList("modifiers", "modifier", ModifierForm, MOST_STEPS),
    )

    def showing(self, file: Json) -> Draft:
        pairs = {
            each.name: [{"key": key, "value": value} for key, value in file[each.name].items()]
            for each in self.row_lists
        }
        target = {"target": None, "under_score": True} if file["target"] == "score" else {}
        return super().showing(file | pairs | target)

    def written(self) -> Json:
        values = dict(self.cleaned_data)
        if values.pop("under_score"):
            values["target"] = "score"
        return values | {name: self._written_pairs(name) for name in self.lists}

    def _written_pairs(self, name: str) -> dict[str, Any]:
        pairs: dict[str, Any] = {}
        for form in self.lists[name].filled:
            key = str(form.written().get("key", ""))
            # A repeated key would replace the first unseen. The reader ignores spaces, and so refuses the repeat.
            while key in pairs:
                key += " "
            pairs[key] = form.cleaned_data["value"]
            self.rows_by_place[name, key] = form
        return pairs
