"""Announces the ranks that training has given and the projects that have ended, in the order in which they came."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from campaign.journal.writing import JournalWriter
from campaign.models import Entry
from skills.models import Kind
from skills.models.stored_changes import StoredGain


@dataclass(frozen=True)
class Arrival:
    """`announcements` finds what the log has said of it before, oldest first. Only an undo asks."""

    day: int
    character: str
    says: str
    gain: StoredGain
    announcements: Callable[[], QuerySet[Entry]]
    topic: str = ""


def announce(journal: JournalWriter, arrivals: Iterable[Arrival]) -> list[Entry]:
    """An undo that brings one back restores its earlier announcement. Returns the entries so restored."""
    restored = []
    for arrival in sorted(arrivals, key=lambda arrival: arrival.day):
        is_undo = journal.entries[0].kind == Kind.UNDO
        earlier = arrival.announcements().last() if is_undo else None
        if earlier:
            Entry.objects.filter(pk=earlier.pk).update(voided_by=None)
            restored.append(earlier)
            continue
        journal.write(
            Kind.GAIN,
            arrival.says,
            day=arrival.day,
            subject=arrival.character,
            topic=arrival.topic,
            data=arrival.gain.as_json(),
        )
    return restored
