"""Reads one date or number of days while it is being typed, with the same field that its form will use."""

from collections.abc import Mapping
from typing import Any

from campaign.calendars.reading import Lean
from campaign.forms.base import Form
from campaign.forms.fields import Day, Days, TimeField
from campaign.models import Campaign

LEANS = {lean.value: lean for lean in Lean}


def reading_of(query: Mapping[str, Any], campaign: Campaign) -> str:
    """`query` is that of a field's `reading_url`, with the text of its inputs added."""
    typed = query.get(query.get("field", ""), "").strip()
    return _field(query, campaign).reading(typed) if typed else ""


def _field(query: Mapping[str, Any], campaign: Campaign) -> TimeField:
    if query.get("start_lean") in LEANS:
        form = Form({"start": query.get(query.get("start", ""))})
        form.fields["start"] = Day("", campaign, lean=LEANS[query["start_lean"]])
        return Day.following(form["start"], "", campaign)
    if query.get("lean") in LEANS:
        return Day("", campaign, lean=LEANS[query["lean"]])
    return Days("", campaign)
