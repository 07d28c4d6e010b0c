"""Writes a whole campaign as one file. Only the format's own fields go out, so no secret of the site can."""

from typing import Any

from django.db import transaction
from django.db.models import TextField
from django.db.models.functions import Cast
from pydantic_core import from_json, to_json

from campaign.calendars import stored
from campaign.models import Campaign, Member
from skills.transfer.campaign_file import schema
from skills.transfer.campaign_file.tables import JOURNAL, TABLES, Table

# Read as text, and parsed once the lock is released.
PARSED_LATER = ("says", "data")


def export(*, member: Member) -> bytes:
    """One row a line, so that two exports can be compared."""
    member.require_referee("export the campaign")
    with transaction.atomic():
        campaign = Campaign.objects.select_for_update().get(pk=member.campaign_id)
        lists = {table.name: _rows(table, campaign) for table in TABLES}
    settings = {name: getattr(campaign, name) for name in schema.Settings.model_fields}
    settings["calendar"] = stored.write(campaign.almanac.calendar)
    parts = [to_json({"format": schema.FORMAT, "version": schema.VERSION, "campaign": settings})[:-1]]
    for name, rows in lists.items():
        lines = map(to_json, map(_entry, rows) if name == JOURNAL.name else rows)
        parts.append(b'"%s":[\n%s\n]' % (name.encode(), b",\n".join(lines)))
    return b",\n".join(parts) + b"}\n"


def _rows(table: Table, campaign: Campaign) -> list[dict[str, Any]]:
    names = [name for name in table.row.model_fields if name != "skills"]
    sources: dict[str, Any] = {"id": "uid", "player": "player__name"}
    sources |= {name: f"{name}__uid" for name in table.references}
    sources |= {name: Cast(name, TextField()) for name in PARSED_LATER}
    found = table.model.objects.filter(campaign=campaign).order_by("pk")
    rows = [dict(zip(names, row, strict=True)) for row in found.values_list(*(sources.get(n, n) for n in names))]
    if "skills" in table.row.model_fields:
        for row, origin in zip(rows, found.prefetch_related("skills"), strict=True):
            row["skills"] = sorted(skill.uid for skill in origin.skills.all())
    return rows


def _entry(row: dict[str, Any]) -> dict[str, Any]:
    row = row | {name: from_json(row[name]) for name in PARSED_LATER}
    return {name: value for name, value in row.items() if value or name in ("day", "actor_name")}
