"""The editor of the system's roll: its direction, numbers, fallback and naturals, and the abilities' modifiers."""

from typing import Any

from campaign.forms.fields import Choice, Number, Text, Tick
from campaign.wording import name_key, some_of
from skills.forms.rules.editor import Draft, Json, RulesEditor
from skills.forms.rules.row_lists import RowForm, RowList
from skills.rules import MOST_CERTAIN_ROWS, MOST_DIFFICULTIES, MOST_STEPS, Naturals, RulesFault

NATURALS = (
    (Naturals.NONE.value, "Nothing by themselves"),
    (Naturals.WORST.value, "The worst always fails"),
    (Naturals.BOTH.value, "The worst fails, and the best succeeds"),
    (Naturals.SECOND_DIE.value, "A sure or hopeless roll throws two dice"),
)
# A rules file has these lists as objects, with a key and a value for each row.
PAIRED_LISTS = ("difficulties", "modifiers")
MOST_SKILLS_NAMED = 20


class DifficultyForm(RowForm):
    key = Text("Word")
    value = Number("Number", placeholder="no roll")
    known_by = "key"


class ModifierForm(RowForm):
    key = Number("From score")
    value = Number("Modifier", signed=True)
    known_by = "key"


class CertainForm(RowForm):
    skill = Text("In the skill", placeholder="Any")
    die = Number("Die’s sides")
    succeeds = Number("Best succeed", placeholder="0")
    fails = Number("Worst fail", placeholder="0")
    known_by = "skill"

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.fields["skill"].widget.attrs["list"] = "skill-names"


class RollEditor(RulesEditor):
    title = Text("What these rules are called")
    direction = Choice(
        "A roll succeeds",
        (("high", "High: it reaches the number"), ("low", "Low: it does not pass the number")),
        required=True,
    )
    target = Number("The usual number", help_text="Leave it blank if the referee names one each time.")
    under_score = Tick("Roll under the ability’s score instead")
    fallback = Text(
        "The fallback",
        placeholder="none: a total, with no verdict",
        help_text="A difficulty, a number or a chance such as 5%. It is rolled when nothing else gives a number.",
    )
    naturals = Choice("What the worst and best natural rolls do", NATURALS, required=True)
    top_face = Tick("In a contest, the best natural roll always beats the worst")
    own_chances_in_contests = Tick(
        "In a contest, a chance from a table or a sheet is rolled in place of the rank’s dice"
    )
    half_level = Tick("Thieves hold the second rank in thief skills, and add half their level")
    origins_teach = Tick("A background or a class gives the second rank in its skills")
    claims_own_dice = Tick("A typed chance on the rank’s own dice, such as 2d6 9+, is the usual roll")

    short = ("direction", "target")
    folded = ("top_face", "own_chances_in_contests", "half_level", "origins_teach", "claims_own_dice")
    row_lists = (
        RowList("difficulties", "difficulty", DifficultyForm, MOST_DIFFICULTIES),
        RowList("modifiers", "modifier", ModifierForm, MOST_STEPS),
        RowList("certain", "die", CertainForm, MOST_CERTAIN_ROWS),
    )

    def press(self, button: str, draft: Draft) -> None:
        super().press(button, draft)
        self.is_editing_certain_faces = "certain" in button.split()

    @property
    def is_unfolded(self) -> bool:
        return self.is_editing_certain_faces or any(form.errors for form in self.lists["certain"].formset)

    def showing(self, file: Json) -> Draft:
        pairs = {name: [{"key": key, "value": value} for key, value in file[name].items()] for name in PAIRED_LISTS}
        target = {"target": None, "under_score": True} if file["target"] == "score" else {}
        return super().showing(file | pairs | target)

    def written(self) -> Json:
        values = dict(self.cleaned_data)
        if values.pop("under_score"):
            values["target"] = "score"
        pairs = {name: self._written_pairs(name) for name in PAIRED_LISTS}
        return values | pairs | {"certain": self.written_rows("certain")}

    def show_fault(self, fault: RulesFault) -> None:
        """A fallback can be spoilt from afar: by the loss of its difficulty, or by a change of direction."""
        own_fallback = self.cleaned_data["fallback"]
        if fault.place == ("fallback",) and self._was_a_difficulty(own_fallback):
            self.add_error(
                "fallback", f"“{own_fallback}” would no longer be a difficulty. Keep that word, or change this too."
            )
        elif fault.place[:1] == ("skills",) and fault.place[2:] == ("fallback",):
            self.add_error(None, self._spoilt_in_skills(fault))
        else:
            super().show_fault(fault)

    def _was_a_difficulty(self, text: str) -> bool:
        return any(name_key(word) == name_key(text) for word, _ in self.rules.system.difficulties)

    def _spoilt_in_skills(self, fault: RulesFault) -> str:
        text = self.rules.skills[int(fault.place[1])].fallback
        skills = [skill.name for skill in self.rules.skills if name_key(skill.fallback) == name_key(text)]
        names = some_of(skills, most=MOST_SKILLS_NAMED)
        problem = "would no longer be a difficulty" if self._was_a_difficulty(text) else "these rules could not roll"
        return f"The fallback of {names} is “{text}”, which {problem}. Change that first, under Skills."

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
