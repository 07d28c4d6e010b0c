"""The editor of the ladder of ranks. A rank is known by its position, so whatever refers to it follows a rename."""

from collections.abc import Sequence
from typing import Any

from campaign.forms.fields import Choice, Number, Text
from campaign.forms.rows import Typed
from skills.forms.amounts import Gold
from skills.forms.rules.editor import Draft, Json, RulesEditor
from skills.forms.rules.row_lists import RowForm, RowList
from skills.rules import MOST_RANKS

BONUS_FIELDS = tuple(f"bonuses_{column}" for column in range(5))


class RankForm(RowForm):
    name = Text("Name")
    dice = Text("Dice", placeholder="2d6")
    kept = Number("Keep best", placeholder="all")
    add = Number("Adds", signed=True, placeholder="0")
    points = Number("Points", placeholder="1")
    level = Number("From level", placeholder="1")
    days = Number("Days", placeholder="any")
    price = Gold("Price, gp", placeholder="0")
    teacher = Choice("Teacher, at least")
    bonuses_0 = Number("On a d4", placeholder="0")
    bonuses_1 = Number("d6, d8", placeholder="0")
    bonuses_2 = Number("d10, d12", placeholder="0")
    bonuses_3 = Number("d20", placeholder="0")
    bonuses_4 = Number("d%", placeholder="0")
    folded = BONUS_FIELDS
    aliases = {"keep": "kept"}

    def __init__(self, *, rank_names: Sequence[str] = (), **options: Any) -> None:
        super().__init__(**options)
        self.rank_names = rank_names
        self.choose("teacher", [("", "None needed"), *enumerate(rank_names)])

    @classmethod
    def following(cls, rows: list[Typed]) -> Typed:
        top = rows[-1] if rows else {}
        return {"name": f"rank {len(rows) + 1}"} | {name: top.get(name) for name in ("dice", "kept", "add")}

    @property
    def is_blank(self) -> bool:
        """Leaving out a rank would move all those above it."""
        return False

    def written(self) -> Json:
        row = super().written()
        row["bonuses"] = [row.pop(name, 0) for name in BONUS_FIELDS]
        row["teacher"] = self.rank_names[int(row["teacher"])] if row["teacher"] else None
        return row


class RanksEditor(RulesEditor):
    row_lists = (RowList("ranks", "rank", RankForm, MOST_RANKS),)

    def showing(self, file: Json) -> Draft:
        rows = []
        for row, rung in zip(file["ranks"], self.rules.system.ranks, strict=True):
            bonuses = dict(zip(BONUS_FIELDS, row.pop("bonuses"), strict=False))
            rows.append(RankForm.showing(row) | bonuses | {"teacher": rung.teacher})
        return {"ranks": rows}

    def press(self, button: str, draft: Draft) -> None:
        """If the top rank goes, the new top rank teaches in its place."""
        super().press(button, draft)
        rows = draft["ranks"]
        for row in rows:
            if button.startswith("remove") and row.get("teacher") == str(len(rows)):
                row["teacher"] = str(len(rows) - 1)

    def row_options(self, draft: Draft) -> dict[str, Any]:
        return {"rank_names": [row.get("name", "") for row in draft.get("ranks", ())]}
