"""Writes a whole campaign as one file. Only the format's own fields go out, so no secret of the site can."""

from typing import Any

from django.db import transaction
from django.db.models import TextField
from django.db.models.functions import Cast
from pydantic_core import from_json, to_json

from campaign.calendars.shape import CALENDAR_JSON
from campaign.models import Campaign, Member
from skills.models.stored import STAGES_JSON, training_from_text
from skills.transfer.campaign_file import schema
from skills.transfer.campaign_file.tables import JOURNAL, TABLES, Table

# These columns are read as text and parsed once the lock is released, so that the lock is held for less time.
PARSED_LATER = ("says", "data")
# An entry's other fields are left out of the file when they are empty.
ALWAYS_WRITTEN = ("day", "actor_name")


def export(*, member: Member) -> bytes:
    """One row a line, so that two exports can be compared."""
    member.require_referee("export the campaign")
    with transaction.atomic():
        campaign = Campaign.objects.select_for_update().get(pk=member.campaign_id)
        lists: dict[str, list[Any]] = {"seats": list(campaign.members.order_by("pk").values("name", "role"))}
        lists |= {table.name: _rows(table, campaign) for table in TABLES}
    settings = {name: getattr(campaign, name) for name in schema.Settings.model_fields}
    settings["system"] = from_json(campaign.system)
    settings["level_training"] = training_from_text(campaign.level_training)
    settings["calendar"] = CALENDAR_JSON.write(campaign.almanac.calendar)
    heading = _as_ascii({"format": schema.FORMAT, "version": schema.VERSION, "campaign": settings})
    parts = [heading.removesuffix(b"}")]
    for name, rows in lists.items():
        lines = b",\n".join(_as_ascii(_as_in_the_file(name, row)) for row in rows)
        parts.append(b'"%s":[\n%s\n]' % (name.encode(), lines))
    return b",\n".join(parts) + b"}\n"


def _as_ascii(value: Any) -> bytes:
    """An import holds the file as one string, and a single emoji would make that four times the size."""
    return to_json(value, ensure_ascii=True)


def _rows(table: Table, campaign: Campaign) -> list[dict[str, Any]]:
    names = [name for name in table.row.model_fields if name != "skills"]
    columns = [_column_for(table, name) for name in names]
    found = table.model.objects.filter(campaign=campaign).order_by("pk")
    rows = [dict(zip(names, values, strict=True)) for values in found.values_list(*columns)]
    if "skills" in table.row.model_fields:
        for row, origin in zip(rows, found.prefetch_related("skills"), strict=True):
            row["skills"] = sorted(skill.uid for skill in origin.skills.all())
    return rows


def _column_for(table: Table, field: str) -> str | Cast:
    """Where the database keeps a field of the file."""
    if field == "id":
        return "uid"
    if field == "player":
        return "player__name"
    if field in table.references:
        return f"{field}__uid"
    if field in PARSED_LATER:
        return Cast(field, TextField())
    return field


def _as_in_the_file(table_name: str, row: dict[str, Any]) -> dict[str, Any]:
    if table_name == JOURNAL.name:
        row = row | {name: from_json(row[name]) for name in PARSED_LATER}
        return {name: value for name, value in row.items() if value or name in ALWAYS_WRITTEN}
    if "stages" in row:
        return row | {"stages": STAGES_JSON.read(row["stages"]).stages}
    return row
