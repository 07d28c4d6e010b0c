"""Announces the ranks that training has given and the projects that have ended, in the order in which they came."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from campaign.journal.writing import JournalWriter
from campaign.models import Entry
from skills.models import Kind
from skills.models.stored_changes import StoredGain
from skills.rules import UNRANKED, Rank


@dataclass(frozen=True)
class Milestone:
    """A rank in a skill, or the end of a project. Both are named by id."""

    day: int
    character: str
    skill: str = ""
    rank: Rank = UNRANKED
    project: str = ""

    @property
    def stored(self) -> StoredGain:
        return StoredGain(project=self.project) if self.project else StoredGain(skill=self.skill, rank=self.rank)


@dataclass(frozen=True)
class Arrival:
    milestone: Milestone
    says: str
    topic: str = ""


def announce(journal: JournalWriter, arrivals: Iterable[Arrival]) -> list[Entry]:
    """An undo that brings one back restores its earlier announcement. Returns the entries so restored."""
    in_order = sorted(arrivals, key=lambda arrival: arrival.milestone.day)
    is_undo = bool(in_order) and journal.entries[0].kind == Kind.UNDO
    earlier = _announcements(journal, {arrival.milestone for arrival in in_order}) if is_undo else {}
    restored = [entries[-1] for entries in earlier.values()]
    Entry.objects.filter(pk__in=[entry.pk for entry in restored]).update(voided_by=None)
    Entry.objects.bulk_create(_entry(journal, arrival) for arrival in in_order if arrival.milestone not in earlier)
    return restored


def standing_news(journal: JournalWriter, milestones: Collection[Milestone]) -> list[Entry]:
    """The announcements of these that are not void."""
    found = _announcements(journal, set(milestones))
    return [entry for entries in found.values() for entry in entries if entry.voided_by_id is None]


def _entry(journal: JournalWriter, arrival: Arrival) -> Entry:
    milestone = arrival.milestone
    return journal.unsaved_entry(
        Kind.GAIN,
        arrival.says,
        day=milestone.day,
        subject=milestone.character,
        topic=arrival.topic,
        data=milestone.stored.as_json(),
    )


def _announcements(journal: JournalWriter, milestones: set[Milestone]) -> dict[Milestone, list[Entry]]:
    """What the log has said of each, oldest first."""
    if not milestones:
        return {}
    days = [milestone.day for milestone in milestones]
    news = Entry.objects.filter(campaign=journal.campaign, kind=Kind.GAIN, day__range=(min(days), max(days)))
    found = defaultdict(list)
    for entry in news.order_by("pk"):
        gain = StoredGain.model_validate(entry.data)
        milestone = Milestone(entry.day, entry.subject, gain.skill, gain.rank, gain.project)
        if milestone in milestones:
            found[milestone].append(entry)
    return dict(found)
