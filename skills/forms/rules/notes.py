"""The editor of the credit and the notes that the Rules page shows."""

from django import forms

from campaign.forms.fields import Choice, Text, Tick
from campaign.forms.rows import Typed
from skills.forms.rules.editor import RulesEditor
from skills.forms.rules.row_lists import RowForm, RowList
from skills.rules import MOST_NOTES

TOPICS = (
    ("checks", "Checks"),
    ("ranks", "Ranks"),
    ("chances", "Chances"),
    ("points", "Points"),
    ("training", "Training"),
)


class NoteForm(RowForm):
    text = Text("Note", widget=forms.Textarea({"rows": 2}))
    topic = Choice("Under", TOPICS, required=True)
    house = Tick("House ruling")
    known_by = "text"

    @classmethod
    def following(cls, rows: list[Typed]) -> Typed:
        return {"topic": "checks"}

    @property
    def is_blank(self) -> bool:
        return not self["text"].data


class NotesEditor(RulesEditor):
    credit = Text(
        "Credit",
        widget=forms.Textarea({"rows": 2}),
        help_text="The Rules page puts it after the word “After”. Leave it blank if the rules are all your own.",
    )
    row_lists = (RowList("notes", "note", NoteForm, MOST_NOTES),)
