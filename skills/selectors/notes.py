"""The referee's notes on the calendar."""

from dataclasses import dataclass

from django.db.models import QuerySet

from campaign.models import Audience, Entry, Member
from skills.models import Kind
from skills.models.entry_data import StoredMove, StoredNote
from skills.selectors.secrecy.entries import visible_entries


@dataclass(frozen=True)
class Note:
    """`id` is that of its entry in the log, by which it is voided."""

    id: str
    day: int
    text: str
    secret: bool


def note_of(entry: Entry) -> Note:
    stored = StoredNote.model_validate(entry.data)
    return Note(entry.uid, stored.day, stored.text, secret=entry.audience == Audience.REFEREES)


def standing_notes(member: Member) -> QuerySet[Entry]:
    return visible_entries(member).filter(kind=Kind.NOTE, voided_by=None)


def notes_between(member: Member, days: range) -> list[Note]:
    """Those that the seat may see on these days, by day and then in order of writing."""
    entries = standing_notes(member).filter(data__day__gte=days.start, data__day__lt=days.stop)
    return sorted(map(note_of, entries.order_by("pk")), key=lambda note: note.day)


def notes_just_reached(member: Member) -> list[Note]:
    """Today's notes, and those on the days that the latest move of the date passed over."""
    today = member.campaign.day
    moves = Entry.objects.filter(campaign=member.campaign_id, kind=Kind.TIME, voided_by=None)
    latest = moves.order_by("-pk").values_list("data", flat=True).first()
    came_from = StoredMove.model_validate(latest).from_day if latest else today
    return notes_between(member, range(min(came_from + 1, today), today + 1))
