"""The editor of the points that characters spend on ranks."""

from campaign.forms.fields import Choice, Number, Text
from skills.forms.rules.editor import RulesEditor
from skills.forms.rules.row_lists import RowForm, RowList
from skills.rules import ABILITIES, MOST_POINTS_ROWS


class PointsForm(RowForm):
    who = Text("Class or race", placeholder="Everyone")
    first = Number("At level 1", placeholder="0")
    then = Number("Then more", placeholder="0")
    from_level = Number("From level", placeholder="2")
    every = Number("Levels apart", placeholder="1")
    ability = Choice("At level 1, add this ability’s modifier if it is above 0", [("", "None"), *ABILITIES.items()])
    folded = ("ability",)
    aliases = {"for": "who", "from": "from_level"}
    known_by = "who"

    @property
    def is_unfolded(self) -> bool:
        return bool(self["ability"].data)


class PointsEditor(RulesEditor):
    row_lists = (RowList("points", "row", PointsForm, MOST_POINTS_ROWS),)
