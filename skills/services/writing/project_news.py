"""Keeps the log in step with the projects: it announces each that ends, and voids that news if it ceases to be true."""

from django.db.models import QuerySet

from campaign.journal.writing import JournalWriter
from campaign.models import Entry
from skills.models import Kind
from skills.models.stored_changes import StoredGain, is_end_of
from skills.rules import Course, Party


def reconcile(journal: JournalWriter, before: Party, day_before: int, after: Party) -> list[Entry]:
    """Returns the entries that it voided or restored."""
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
    for id, day in sorted(has.items(), key=lambda pair: pair[1]):
        if had.get(id) != day:
            touched += _announce(journal, after, after.progress[id].course, day)
    return touched


def _last_days(party: Party, today: int) -> dict[str, int]:
    """The day on which each finished project ended, by its id."""
    return {id: day for id, day in party.project_ends.items() if day <= today}


def _announce(journal: JournalWriter, party: Party, project: Course, day: int) -> list[Entry]:
    """An undo that finishes a project again restores its first announcement, which is returned."""
    is_undo = journal.entries[0].kind == Kind.UNDO
    earlier = _announcements(journal, project, day).last() if is_undo else None
    if earlier:
        Entry.objects.filter(pk=earlier.pk).update(voided_by=None)
        return [earlier]
    says = f"{party.characters[project.character].name} finishes “{project.project}”."
    journal.write(Kind.GAIN, says, day=day, subject=project.character, data=StoredGain(project=project.id).as_json())
    return []


def _announcements(journal: JournalWriter, project: Course, day: int) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign=journal.campaign, kind=Kind.GAIN, subject=project.character, day=day)
    return entries.filter(is_end_of(project.id)).order_by("pk")
