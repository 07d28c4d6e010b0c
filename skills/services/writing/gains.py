"""Keeps the log in step with the ranks: it announces each that arrives, and voids the news of each that is lost."""

from collections.abc import Collection

from django.db.models import QuerySet

from campaign.journal.writing import JournalWriter
from campaign.models import Entry
from campaign.wording import and_list, counted, name_key
from skills.models import Kind
from skills.models.stored_changes import StoredGain, is_gain_of
from skills.rules import Character, Gain, Party, Rank


def reconcile(journal: JournalWriter, before: Party, day_before: int, after: Party) -> list[Entry]:
    """Returns the entries that it voided or restored."""
    had = _gains_by(before, day_before)
    has = _gains_by(after, journal.campaign.day)
    lost = [gain for gain in had if gain not in has]
    arrived = [gain for gain in has if gain not in had]

    stale: list[Entry] = []
    for gain in lost:
        stale += _announcements(journal, gain).filter(voided_by=None)
    _announce_lapses(journal, after, lost, still_held=has)
    restored = _announce_arrivals(journal, after, arrived)
    for id, character in before.characters.items():
        if before.thievery(character) != (rank := after.thievery(after.characters[id])):
            stale += _standing(journal, id).filter(data__thievery__gt=rank.value)
            _tell_of_thievery(journal, before, after, after.characters[id], rising=rank > before.thievery(character))
    if stale:
        Entry.objects.filter(pk__in=[entry.pk for entry in stale]).update(voided_by=journal.entries[0])
    return stale + restored


def _gains_by(party: Party, day: int) -> Collection[Gain]:
    """They are a dictionary's keys, which keep their order and are quick to search."""
    return dict.fromkeys(gain for gain in party.gains if gain.day <= day)


def _announce_lapses(journal: JournalWriter, party: Party, lost: list[Gain], still_held: Collection[Gain]) -> None:
    """Nothing is said of a rank that only moved to another day, nor of one lost by winding the date back past it."""
    held = {(gain.character, gain.skill, gain.rank) for gain in still_held}
    for gain in lost:
        if (gain.character, gain.skill, gain.rank) in held or gain.day > journal.campaign.day:
            continue
        name = party.characters[gain.character].name
        skill = party.skills[gain.skill].name
        says = f"{name}’s {party.rules.rank_names[gain.rank]} rank in {skill} is withdrawn."
        journal.write(Kind.LAPSE, says, subject=gain.character, topic=name_key(skill))


def _announce_arrivals(journal: JournalWriter, party: Party, arrived: list[Gain]) -> list[Entry]:
    """An undo that brings a rank back restores its first announcement. Returns the entries so restored."""
    restored = []
    for gain in arrived:
        is_undo = journal.entries[0].kind == Kind.UNDO
        earlier = _announcements(journal, gain).last() if is_undo else None
        if earlier:
            Entry.objects.filter(pk=earlier.pk).update(voided_by=None)
            restored.append(earlier)
            continue
        journal.write(
            Kind.GAIN,
            _arrival_in_words(party, gain),
            day=gain.day,
            subject=gain.character,
            topic=name_key(party.skills[gain.skill].name),
            data=StoredGain(skill=gain.skill, rank=gain.rank.value).as_json(),
        )
    return restored


def _arrival_in_words(party: Party, gain: Gain) -> str:
    name = party.characters[gain.character].name
    rank = party.rules.rank_names[gain.rank]
    skill = party.skills[gain.skill].name
    if party.rank(gain.character, gain.skill, gain.day, 0) > gain.rank:
        return f"{name} finishes training to {rank} in {skill}, and already ranks higher."
    return f"{name} is now {rank} in {skill}."


def _announcements(journal: JournalWriter, gain: Gain) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign=journal.campaign, kind=Kind.GAIN, subject=gain.character, day=gain.day)
    return entries.filter(is_gain_of(gain.skill, gain.rank)).order_by("pk")


def _standing(journal: JournalWriter, character: str) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign=journal.campaign, kind=Kind.GAIN, subject=character, voided_by=None)


def _tell_of_thievery(journal: JournalWriter, before: Party, after: Party, thief: Character, *, rising: bool) -> None:
    day, moved = journal.campaign.day, dict[Rank, list[str]]()
    for skill in after.skills.values():
        if skill.thievery and (rank := after.rank(thief.id, skill.id, day)) != before.rank(thief.id, skill.id, day):
            moved.setdefault(rank, []).append(skill.name)
    for rank, names in moved.items():
        says = f"{thief.name} {'is now' if rising else 'falls to'} {after.rules.rank_names[rank]}"
        says += f" in {counted(len(names), 'skill')}: {and_list(names)}."
        data = StoredGain(thievery=rank.value).as_json() if rising else {}
        journal.write(Kind.GAIN if rising else Kind.LAPSE, says, subject=thief.id, data=data)
