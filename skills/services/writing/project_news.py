"""Keeps the log in step with the projects: it announces each that ends, and voids that news if it ceases to be true."""

from collections.abc import Iterator

from campaign.journal.writing import JournalWriter
from skills.models import Kind
from skills.rules import Party
from skills.services.writing.arrivals import Arrival, Milestone


def withdraw(journal: JournalWriter, before: Party, day_before: int, after: Party) -> list[Milestone]:
    """The ends of projects that no longer fall when they were said to. It logs each project that is now unfinished."""
    has = _last_days(after, journal.campaign.day)
    untrue = []
    for id, day in _last_days(before, day_before).items():
        if has.get(id) == day:
            continue
        project = before.progress[id].course
        untrue.append(Milestone(day, project.character, project=id))
        # As with a rank, nothing is said of an end that only moved, nor of one that the date was wound back past.
        if id not in has and day <= journal.campaign.day:
            says = f"{after.characters[project.character].name}’s project “{project.project}” is unfinished after all."
            journal.write(Kind.LAPSE, says, subject=project.character)
    return untrue


def arrivals(journal: JournalWriter, before: Party, day_before: int, after: Party) -> Iterator[Arrival]:
    """The projects that the change has finished."""
    had = _last_days(before, day_before)
    for id, day in _last_days(after, journal.campaign.day).items():
        if had.get(id) != day:
            project = after.progress[id].course
            says = f"{after.characters[project.character].name} finishes “{project.project}”."
            yield Arrival(Milestone(day, project.character, project=id), says)


def _last_days(party: Party, today: int) -> dict[str, int]:
    """The day on which each finished project ended, by its id."""
    return {id: day for id, day in party.project_ends.items() if day <= today}
