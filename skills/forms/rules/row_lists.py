"""The lists in the rules editor, such as the ranks or the notes, and the form that each of their rows is."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from campaign.forms.base import Form
from campaign.forms.rows import Rows, Typed
from campaign.wording import name_key


def tidied(values: Typed) -> Typed:
    """As a browser would send them back, without the blanks, so that untouched values compare as equal."""
    given = {name: value for name, value in values.items() if value is not None and value is not False}
    sent = {name: value if value is True else str(value).strip() for name, value in given.items()}
    return {name: value for name, value in sent.items() if value != ""}


class RowForm(Form):
    """Its fields are named as in a rules file, or else by `aliases`. It reads types, and judges no value."""

    # The field that tells a row from the others. Without one, a row is known by its position.
    known_by = ""

    @classmethod
    def showing(cls, row: dict[str, Any]) -> Typed:
        """The values to type for a row of a rules file."""
        return {cls.aliases.get(name, name): value for name, value in row.items()}

    @classmethod
    def following(cls, rows: list[Typed]) -> Typed:
        """What a row added after these starts with."""
        return {}

    @property
    def is_blank(self) -> bool:
        """A row that was added and never filled in is left out of the rules."""
        return not any(field.data for field in self if field.widget_type != "select")

    @property
    def is_unfolded(self) -> bool:
        return self.has_folded_errors

    def written(self) -> dict[str, Any]:
        """The row as a rules file has it. A blank number is left out, so that the file's default applies."""
        in_file = {here: there for there, here in self.aliases.items()}
        return {in_file.get(name, name): value for name, value in self.cleaned_data.items() if value is not None}


class RowList:
    """`name` is the list's field in a rules file, and `noun` is what the page calls one of its rows."""

    def __init__(self, name: str, noun: str, form: type[RowForm], most: int) -> None:
        self.name = name
        self.noun = noun
        self.form = form
        self.most = most
        # Two people's rows together may pass the limit, and must then be refused rather than cut short.
        self.formsets = Rows(form, prefix=name, most=2 * most)

    def by_identity(self, rows: Iterable[Typed]) -> dict[str, Typed]:
        """Under keys that stay the same as other rows come and go. Namesakes are told apart by their order."""
        seen: Counter[str] = Counter()
        keyed = {}
        for row in map(tidied, rows):
            name = name_key(row.get(self.form.known_by, ""))
            seen[name] += 1
            keyed[f"{seen[name]} {name}"] = row
        return keyed

    def press(self, button: str, rows: list[Typed]) -> None:
        """Adds or removes a row, if the button is one of this list's: `add ranks`, or `remove ranks 2`."""
        if button == f"add {self.name}" and len(rows) < self.most:
            rows.append(self.form.following(rows))
        for index in range(len(rows)):
            if button == f"remove {self.name} {index}":
                del rows[index]
