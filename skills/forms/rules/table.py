"""The editor of one table, as a grid: a line for each skill, and a column for each level or score."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from django import forms

from campaign import limits
from campaign.errors import Refusal
from campaign.forms.fields import Choice, Text
from campaign.forms.rows import Typed
from skills.forms.rules.editor import Draft, Json, RulesEditor
from skills.forms.rules.row_lists import RowForm, RowList
from skills.rules import (
    ABILITIES,
    LEVEL,
    MOST_GRID_LINES,
    CampaignRules,
    Gives,
    Grid,
    RulesFault,
    carry_over,
    read_rules,
    write_system,
    write_table_row,
)

EVERY_START = range(limits.LEVEL + 1)
NEW_TABLE_COLUMNS = range(1, 15)
NEW_TABLE_LINES = 3
SPAN = re.compile(r"([0-9]{1,3})(?:-([0-9]{1,3}))?")
GIVES = (
    (Gives.CHANCE.value, "A chance"),
    (Gives.ADD.value, "An addition to a table’s chance"),
    (Gives.HELP.value, "Help with the usual roll"),
    (Gives.RANK.value, "A rank"),
)


def cell_name(start: int) -> str:
    return f"steps_{start}"


def read_columns(text: str) -> set[int]:
    """Reads levels or scores as people list them: `1-14`, or `3, 9, 13`."""
    starts: set[int] = set()
    joined = "-".join(part.strip() for part in text.translate(limits.MINUS_SIGNS).split("-"))
    for part in joined.replace(",", " ").split():
        found = SPAN.fullmatch(part)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not span or span[-1] not in EVERY_START:
            raise Refusal(f"Give numbers up to {limits.LEVEL}, as in 15-20 or 9, 13, 16.", "more_columns")
        starts.update(span)
    return starts


class LineForm(RowForm):
    skill = Text("Skill")
    known_by = "skill"
    aliases = {"steps": "skill"}

    def __init__(self, *, columns: Iterable[int] = (), **options: Any) -> None:
        super().__init__(**options)
        self.columns = list(columns)
        self.fields["skill"].widget.attrs["list"] = "skill-names"
        self.fields |= {cell_name(start): Text(f"From {start}") for start in self.columns}

    @classmethod
    def showing(cls, row: Json) -> Typed:
        return {"skill": row["skill"]} | {cell_name(start): value for start, value in row["steps"].items()}

    @property
    def cells(self) -> list[forms.BoundField]:
        return [self[cell_name(start)] for start in self.columns]

    def written(self) -> Json:
        cells = {str(start): self.cleaned_data[cell_name(start)] for start in self.columns}
        steps = {start: value for start, value in cells.items() if value}
        return {"skill": self.cleaned_data["skill"], "steps": steps}


class TableEditor(RulesEditor):
    """`grid` is None for a new table."""

    who = Text("For a class or race", placeholder="Everyone")
    gives = Choice("It gives", GIVES, required=True)
    by = Choice("By", ((LEVEL, "Level"), *ABILITIES.items()), required=True)
    more_columns = Text("More columns", placeholder="15-20, or 9, 13, 16")
    short = ("who", "gives", "by")
    row_lists = (RowList("tables", "line", LineForm, MOST_GRID_LINES + 10),)

    def __init__(self, rules: CampaignRules, posted: Mapping[str, Any] | None, grid: Grid | None) -> None:
        self.grid = grid
        self.own_rows = grid.rows if grid else ()
        self.other_rows = [row for row in rules.tables if row not in self.own_rows]
        self.is_unopened = posted is None
        # These are shown even while they are empty. A column that holds anything is shown in any case.
        self.columns = sorted(read_columns((posted or {}).get("columns", "")))
        super().__init__(rules, posted)
        self.suggest("who", (each.name for each in rules.classes))

    def showing(self, file: Json) -> Draft:
        grid = self.grid
        lines = [LineForm.showing(write_table_row(self.rules.system, row)) for row in self.own_rows]
        if grid is None:
            return {"gives": Gives.CHANCE.value, "by": LEVEL, "tables": lines}
        return {"who": grid.who, "gives": grid.gives.value, "by": grid.by, "tables": lines}

    def press(self, button: str, draft: Draft) -> None:
        super().press(button, draft)
        lines = draft["tables"]
        columns = set(self.columns)
        if self.is_unopened and not lines:
            columns.update(NEW_TABLE_COLUMNS)
            lines += [{} for _ in range(NEW_TABLE_LINES)]
        # A list that cannot be read stays in its field, which then says what is wrong with it.
        with suppress(Refusal):
            columns |= read_columns(draft.get("more_columns", ""))
            draft["more_columns"] = ""
        columns.update(start for start in EVERY_START if any(cell_name(start) in line for line in lines))
        self.columns = [start for start in sorted(columns) if button != f"remove column {start}"]

    def row_options(self, draft: Draft) -> dict[str, Any]:
        return {"columns": self.columns}

    def clean_more_columns(self) -> str:
        try:
            read_columns(self.cleaned_data["more_columns"])
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        return ""

    def judged(self) -> CampaignRules:
        """This table's rows go first in the file, so that a fault counts them as the page does."""
        values = self.cleaned_data
        shared = {"for": values["who"], "by": values["by"], "gives": values["gives"]}
        rows = [shared | row for row in self.written_rows("tables")]
        rows += [write_table_row(self.rules.system, row) for row in self.other_rows]
        read = read_rules(write_system(self.rules.system) | {"tables": rows}, self.rules)
        # This puts the rows back in their stored order, which settles ties between chances.
        return carry_over(self.rules, was=self.rules, becomes=read)

    def show_fault(self, fault: RulesFault) -> None:
        is_ours = fault.place[:2] in self.rows_by_place
        if fault.place[2:] == ("for",):
            self.add_error("who", fault.reason)
        elif fault.place[2:] == ("skill",) and not is_ours:
            other = self.other_rows[int(fault.place[1]) - len(self.rows_by_place)]
            self.add_error("who", f"They have such a table already, with a line for {other.skill}. Edit that one.")
        else:
            super().show_fault(fault)
