"""What falls on each day of a month: the referee's notes, ranks that arrive, projects that end, and journeys."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from campaign.models import Member
from campaign.wording import and_list
from skills.rules import EventKind, Roster
from skills.selectors.bars import teachers_with_no_sheet
from skills.selectors.notes import Note, notes_between
from skills.selectors.parties import roster_of


@dataclass
class AgendaDay:
    notes: list[Note] = field(default_factory=list)
    due: list[str] = field(default_factory=list)


def agenda(member: Member, days: range) -> dict[int, AgendaDay]:
    """Only the days on which something falls, in order."""
    found: dict[int, AgendaDay] = defaultdict(AgendaDay)
    for note in notes_between(member, days):
        found[note.day].notes.append(note)
    for day, words in _due(roster_of(member), days):
        found[day].due.append(words)
    return dict(sorted(found.items()))


def _due(roster: Roster, days: range) -> Iterator[tuple[int, str]]:
    for gain in roster.party.gains:
        if gain.day in days:
            rank = roster.rules.rank_name(gain.rank)
            yield gain.day, f"{roster.characters[gain.character].name}: {rank} {roster.skills[gain.skill].name}"
    for id, day in roster.party.project_ends.items():
        if day in days:
            course = roster.party.progress[id].course
            level = ", and gains a level" if course.gives_level else ""
            yield day, f"{roster.characters[course.character].name} finishes {course.project}{level}"
    for (day, has_left), names in _journeys(roster, days).items():
        verbs = ("leaves", "leave") if has_left else ("is back", "are back")
        yield day, f"{and_list(names)} {verbs[0] if len(names) == 1 else verbs[1]}"


def _journeys(roster: Roster, days: range) -> dict[tuple[int, bool], list[str]]:
    """The names of those who travel, by the day and by whether they leave on it or return."""
    names = defaultdict(list)
    travellers = {id: character.name for id, character in roster.characters.items()} | teachers_with_no_sheet(roster)
    for id, name in travellers.items():
        for absence in roster.party.absences(id):
            if absence.kind != EventKind.AWAY or absence.end == absence.start:
                continue
            if absence.start in days:
                names[absence.start, True].append(name)
            if absence.end is not None and absence.end in days:
                names[absence.end, False].append(name)
    return names
