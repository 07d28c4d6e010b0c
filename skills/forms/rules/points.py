"""The editor of the points that characters spend on ranks."""

from campaign.forms.fields import Number, Text
from skills.forms.rules.editor import RulesEditor
from skills.forms.rules.row_lists import RowForm, RowList
from skills.rules import MOST_POINTS_ROWS


class PointsForm(RowForm):
    who = Text("Class or race", placeholder="Everyone")
    first = Number("At level 1", placeholder="0")
    then = Number("Then more", placeholder="0")
    from_level = Number("From level", placeholder="2")
    every = Number("Levels apart", placeholder="1")
    aliases = {"for": "who", "from": "from_level"}
    known_by = "who"


class PointsEditor(RulesEditor):
    row_lists = (RowList("points", "row", PointsForm, MOST_POINTS_ROWS),)
