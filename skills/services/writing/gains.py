"""Keeps the log's word on ranks true: it tells of each one that arrives, and takes back each that no longer has."""

from django.db.models import QuerySet

from campaign.journal.writing import JournalWriter
from campaign.models import Entry
from campaign.wording import and_list, counted, name_key
from skills.models import Kind
from skills.rules import Character, Gain, Party, Rank


def words(party: Party, gain: Gain) -> str:
    name, rank = party.characters[gain.character].name, party.rules.rank_names[gain.rank]
    if party.rank(gain.character, gain.skill, gain.day, 0) > gain.rank:
        return f"{name} finishes training to {rank} in {party.skills[gain.skill].name}, and already ranks higher."
    return f"{name} is now {rank} in {party.skills[gain.skill].name}."


def reconcile(journal: JournalWriter, before: Party, then: int, after: Party) -> list[Entry]:
    """Returns the entries that it voided or restored."""
    had = dict.fromkeys(gain for gain in before.gains if gain.day <= then)
    has = dict.fromkeys(gain for gain in after.gains if gain.day <= journal.campaign.day)
    still = {(gain.character, gain.skill, gain.rank) for gain in has}
    stale: list[Entry] = []
    for gain in (gain for gain in had if gain not in has):
        stale += _told(journal, gain).filter(voided_by=None)
        # A rank that time has not reached needs no word beyond the one about the date.
        if (gain.character, gain.skill, gain.rank) not in still and gain.day <= journal.campaign.day:
            name, skill = after.characters[gain.character].name, after.skills[gain.skill].name
            says = f"{name}’s {after.rules.rank_names[gain.rank]} rank in {skill} is withdrawn."
            journal.write(Kind.LAPSE, says, subject=gain.character, topic=name_key(skill))
    restored = []
    for gain in (gain for gain in has if gain not in had):
        if journal.entries[0].kind == Kind.UNDO and (entry := _told(journal, gain).last()):
            Entry.objects.filter(pk=entry.pk).update(voided_by=None)
            restored.append(entry)
            continue
        topic, data = name_key(after.skills[gain.skill].name), {"skill": gain.skill, "rank": gain.rank.value}
        journal.write(Kind.GAIN, words(after, gain), day=gain.day, subject=gain.character, topic=topic, data=data)
    for id, character in before.characters.items():
        if before.thievery(character) != (rank := after.thievery(after.characters[id])):
            stale += _standing(journal, id).filter(data__thievery__gt=rank.value)
            _tell_of_thievery(journal, before, after, after.characters[id], rising=rank > before.thievery(character))
    if stale:
        Entry.objects.filter(pk__in=[entry.pk for entry in stale]).update(voided_by=journal.entries[0])
    return stale + restored


def _told(journal: JournalWriter, gain: Gain) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign=journal.campaign, kind=Kind.GAIN, subject=gain.character, day=gain.day)
    return entries.filter(data__skill=gain.skill, data__rank=gain.rank.value).order_by("pk")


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
        data = {"thievery": rank.value} if rising else {}
        journal.write(Kind.GAIN if rising else Kind.LAPSE, says, subject=thief.id, data=data)
