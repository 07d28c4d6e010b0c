"""Keeps the log in step with the tables: it announces the ranks and chances that their rows give or take."""

from campaign.journal.writing import JournalWriter
from campaign.models import Entry
from campaign.wording import and_list, counted
from skills.models import Kind
from skills.models.entry_data import IS_GAIN_BY_TABLE, StoredGain
from skills.rules import UNRANKED, Character, Party, Rank, Roster, holdings_from
from skills.selectors.effects import chances_changed


def announce_ranks(journal: JournalWriter, before: Party, after: Party) -> list[Entry]:
    """Returns the earlier announcements that it voided, as they are no longer true."""
    same_rules = after.has_rules_of(before)
    stale = []
    for id in before.characters:
        old = before.character_on(id, journal.before.day)
        new = after.character_on(id, journal.campaign.day)
        if not same_rules or new != old:
            stale += _follow_tables(journal, before, after, old, new)
    if stale:
        Entry.objects.filter(pk__in=[entry.pk for entry in stale]).update(voided_by=journal.entries[0])
    return stale


def _follow_tables(journal: JournalWriter, before: Party, after: Party, old: Character, new: Character) -> list[Entry]:
    """Announces the ranks that table rows have given or taken. Returns the announcements that are no longer true."""
    character = new.id
    had = _table_ranks(before, old)
    has = _table_ranks(after, new)
    if had == has:
        return []
    standing = Entry.objects.filter(campaign=journal.campaign, kind=Kind.GAIN, subject=character, voided_by=None)
    stale = [entry for entry in standing.filter(IS_GAIN_BY_TABLE) if not _still_holds(entry, after, has)]
    facts = before.rank_facts(character, journal.campaign.day)
    held_before = holdings_from(facts, before.innate(old), before.rules.top_rank)
    held_after = after.holdings(character, journal.campaign.day)
    skills_by_move: dict[tuple[Rank, bool], list[str]] = {}
    for skill in after.skills:
        if had.get(skill) == has.get(skill):
            continue
        was, now = held_before.rank(skill), held_after.rank(skill)
        if was != now:
            skills_by_move.setdefault((now, now > was), []).append(skill)
    for (rank, is_rising), skills in skills_by_move.items():
        _announce_table_rank(journal, after, character, skills, rank, is_rising=is_rising)
    return stale


def _table_ranks(party: Party, character: Character) -> dict[str, Rank]:
    ranks: dict[str, Rank] = {}
    for skill, standing in party.ranks_by_table(character):
        ranks[skill] = max(standing.rank, ranks.get(skill, UNRANKED))
    return ranks


def _still_holds(announcement: Entry, party: Party, table_ranks: dict[str, Rank]) -> bool:
    gain = StoredGain.model_validate(announcement.data)
    skills = [skill for skill in gain.table_skills if skill in party.skills]
    if not skills:
        return max(table_ranks.values(), default=UNRANKED) >= gain.table_rank
    return all(table_ranks.get(skill, UNRANKED) >= gain.table_rank for skill in skills)


def _announce_table_rank(
    journal: JournalWriter, party: Party, character: str, skills: list[str], rank: Rank, *, is_rising: bool
) -> None:
    names = and_list([party.skills[skill].name for skill in skills])
    which = names if len(skills) == 1 else f"{counted(len(skills), 'skill')}: {names}"
    verb = "is now" if is_rising else "falls to"
    says = f"{party.characters[character].name} {verb} {party.rules.rank_name(rank)} in {which}."
    if is_rising:
        data = StoredGain(table_rank=rank, table_skills=tuple(skills)).as_json()
        journal.write(Kind.GAIN, says, subject=character, data=data, day=_day_of_news(journal, party, character))
    else:
        journal.write(Kind.LAPSE, says, subject=character)


def announce_chances(journal: JournalWriter, before: Roster, after: Roster) -> None:
    """Says which own chances have changed for each character who has a new level, class, race or score."""
    for id, old in before.characters.items():
        new = after.characters.get(id, old)
        if (old.level, old.levels, old.scores, old.callings) == (new.level, new.levels, new.scores, new.callings):
            continue
        for sentence in chances_changed(before.sheets[id], after.sheets[id]):
            journal.write(Kind.CHANCES, sentence, subject=id, day=_day_of_news(journal, after.party, id))


def _day_of_news(journal: JournalWriter, party: Party, character: str) -> int:
    """Today, unless the date has just moved past a day on which the character gained a level."""
    today = journal.campaign.day
    passed = [gain.day for gain in party.level_gains(character, today) if gain.day > journal.before.day]
    return max(passed, default=today)
