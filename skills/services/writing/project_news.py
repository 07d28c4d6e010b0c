"""Keeps the log in step with the projects: it announces each that ends, and voids that news if it ceases to be true."""

from collections.abc import Iterator
from functools import partial

from django.db.models import QuerySet

from campaign.journal.writing import JournalWriter
from campaign.models import Entry
from skills.models import Kind
from skills.models.stored_changes import StoredGain, is_end_of
from skills.rules import Course, Party
from skills.services.writing.arrivals import Arrival


def withdraw(journal: JournalWriter, before: Party, day_before: int, after: Party) -> list[Entry]:
    """Voids the news of each project that has not ended when it was said to. Returns the entries that it voided."""
    had = _last_days(before, day_before)
    has = _last_days(after, journal.campaign.day)
    touched: list[Entry] = []
    for id, day in had.items():
        if has.get(id) == day:
            continue
        project = before.progress[id].course
        stale = _announcements(journal, project, day).filter(voided_by=None)
        touched += stale
        stale.update(voided_by=journal.entries[0])
        # As with a rank, nothing is said of an end that only moved, nor of one that the date was wound back past.
        if id not in has and day <= journal.campaign.day:
            says = f"{after.characters[project.character].name}’s project “{project.project}” is unfinished after all."
            journal.write(Kind.LAPSE, says, subject=project.character)
    return touched


def arrivals(journal: JournalWriter, before: Party, day_before: int, after: Party) -> Iterator[Arrival]:
    """The projects that the change has finished."""
    had = _last_days(before, day_before)
    for id, day in _last_days(after, journal.campaign.day).items():
        if had.get(id) != day:
            project = after.progress[id].course
            says = f"{after.characters[project.character].name} finishes “{project.project}”."
            announcements = partial(_announcements, journal, project, day)
            yield Arrival(day, project.character, says, StoredGain(project=id), announcements)


def _last_days(party: Party, today: int) -> dict[str, int]:
    """The day on which each finished project ended, by its id."""
    return {id: day for id, day in party.project_ends.items() if day <= today}


def _announcements(journal: JournalWriter, project: Course, day: int) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign=journal.campaign, kind=Kind.GAIN, subject=project.character, day=day)
    return entries.filter(is_end_of(project.id)).order_by("pk")
