"""Keeps the log in step with training and projects: it announces what has arrived, and takes back what is lost."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from campaign.journal.writing import JournalWriter
from campaign.models import Entry
from campaign.wording import name_key
from skills.models import Kind
from skills.models.entry_data import StoredGain
from skills.rules import UNRANKED, Aptitudes, Improvement, Party, Rank, improvement


class Milestone(NamedTuple):
    """A rank that training gives in a skill, or the end of a project. Both are named by id."""

    day: int
    character: str
    skill: str = ""
    rank: Rank = UNRANKED
    project: str = ""


def milestones_of(party: Party, days: range) -> list[Milestone]:
    """Those that fall on these days, earliest first."""
    found = [Milestone(gain.day, gain.character, gain.skill, gain.rank) for gain in party.gains if gain.day in days]
    for id, day in party.project_ends.items():
        if day in days:
            found.append(Milestone(day, party.progress[id].course.character, project=id))
    return sorted(found, key=lambda milestone: milestone.day)


def is_outranked(party: Party, milestone: Milestone) -> bool:
    """Whether the character has a higher rank from elsewhere by the time that this one arrives."""
    return party.rank(milestone.character, milestone.skill, milestone.day, 0) > milestone.rank


def gain_in_a_rank_held(party: Party, milestone: Milestone) -> Improvement | None:
    """What the training does for the character's own chance, if their class had given them the rank already."""
    character = party.character_on(milestone.character, milestone.day)
    if party.innate_rank(character, milestone.skill) < milestone.rank:
        return None
    day_before = Aptitudes(party, character, party.holdings(character.id, milestone.day - 1))
    gain = improvement(day_before, party.skills[milestone.skill], milestone.rank)
    return None if gain.changes_nothing else gain


def level_reached(party: Party, milestone: Milestone) -> str:
    """The level that a project gives, as a sheet has it. It is empty for any other milestone."""
    if not (milestone.project and party.progress[milestone.project].course.gives_level):
        return ""
    return party.character_on(milestone.character, milestone.day, 0).level_text


def reconcile(journal: JournalWriter, before: Party, after: Party) -> list[Entry]:
    """Compares what had been reached when the write began with what has now. Returns the older entries altered."""
    # These are dictionaries because their keys keep their order and are quick to search.
    had = dict.fromkeys(milestones_of(before, range(journal.before.day + 1)))
    has = dict.fromkeys(milestones_of(after, range(journal.campaign.day + 1)))
    lost = [milestone for milestone in had if milestone not in has]
    arrived = [milestone for milestone in has if milestone not in had]
    _announce_lapses(journal, before, lost, still_held=has)
    return [*_void_news(journal, lost), *_announce(journal, after, arrived)]


def _announce_lapses(
    journal: JournalWriter, party: Party, lost: list[Milestone], still_held: Collection[Milestone]
) -> None:
    """Nothing is said of one that only moved to another day, nor of one lost by winding the date back past it."""
    lapsed = [milestone for milestone in lost if milestone.day <= journal.campaign.day]
    if not lapsed:
        return
    held_on_some_day = {milestone._replace(day=0) for milestone in still_held}
    for milestone in sorted(lapsed, key=lambda milestone: bool(milestone.project)):
        if milestone._replace(day=0) in held_on_some_day:
            continue
        name = party.characters[milestone.character].name
        if milestone.project:
            says = f"{name}’s project “{party.progress[milestone.project].course.project}” is unfinished after all."
            says += " The level goes with it." if level_reached(party, milestone) else ""
        else:
            rank = party.rules.rank_name(milestone.rank)
            says = f"{name}’s {rank} rank in {party.skills[milestone.skill].name} is withdrawn."
        journal.write(Kind.LAPSE, says, subject=milestone.character, topic=_topic(party, milestone))


def _void_news(journal: JournalWriter, lost: list[Milestone]) -> list[Entry]:
    """Returns the announcements that it voided."""
    told = _announcements(journal, lost)
    standing = [entry for entries in told.values() for entry in entries if entry.voided_by_id is None]
    if standing:
        Entry.objects.filter(pk__in=[entry.pk for entry in standing]).update(voided_by=journal.entries[0])
    return standing


def _announce(journal: JournalWriter, party: Party, arrived: list[Milestone]) -> list[Entry]:
    """An undo that brings one back restores its earlier announcement. Returns the entries so restored."""
    if not arrived:
        return []
    earlier = _announcements(journal, arrived) if journal.entries[0].kind == Kind.UNDO else {}
    restored = [entries[-1] for entries in earlier.values()]
    Entry.objects.filter(pk__in=[entry.pk for entry in restored]).update(voided_by=None)
    Entry.objects.bulk_create(_news(journal, party, milestone) for milestone in arrived if milestone not in earlier)
    return restored


def _news(journal: JournalWriter, party: Party, milestone: Milestone) -> Entry:
    day, character, skill, rank, project = milestone
    gain = StoredGain(project=project) if project else StoredGain(skill=skill, rank=rank)
    says = _arrival_in_words(party, milestone)
    topic = _topic(party, milestone)
    return journal.unsaved_entry(Kind.GAIN, says, day=day, subject=character, topic=topic, data=gain.as_json())


def _arrival_in_words(party: Party, milestone: Milestone) -> str:
    name = party.characters[milestone.character].name
    if milestone.project:
        level = level_reached(party, milestone)
        if level:
            return f"{name} finishes “{party.progress[milestone.project].course.project}”, and reaches level {level}."
        return f"{name} finishes “{party.progress[milestone.project].course.project}”."
    rank = party.rules.rank_name(milestone.rank)
    skill = party.skills[milestone.skill].name
    gain = gain_in_a_rank_held(party, milestone)
    if gain:
        return f"{name} finishes training to {rank} in {skill}, which raises the chance {gain.words}."
    if is_outranked(party, milestone):
        return f"{name} finishes training to {rank} in {skill}, and already ranks higher."
    return f"{name} is now {rank} in {skill}."


def _topic(party: Party, milestone: Milestone) -> str:
    return name_key(party.skills[milestone.skill].name) if milestone.skill else ""


def _announcements(journal: JournalWriter, milestones: list[Milestone]) -> dict[Milestone, list[Entry]]:
    """What the log has said of each, oldest first."""
    if not milestones:
        return {}
    wanted = set(milestones)
    days = [milestone.day for milestone in milestones]
    news = Entry.objects.filter(campaign=journal.campaign, kind=Kind.GAIN, day__range=(min(days), max(days)))
    found = defaultdict(list)
    for entry in news.order_by("pk"):
        gain = StoredGain.model_validate(entry.data)
        milestone = Milestone(entry.day, entry.subject, gain.skill, gain.rank, gain.project)
        if milestone in wanted:
            found[milestone].append(entry)
    return dict(found)
