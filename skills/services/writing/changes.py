"""What surrounds every write: it takes the lock, and afterwards updates the log, open pages and Discord to match."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any

from campaign import limits
from campaign.errors import Refusal
from campaign.journal.sentences import SentencePart, date_of
from campaign.journal.writing import JournalWriter, locked_write
from campaign.models import Entry, Member
from campaign.wording import name_key
from skills import models
from skills.discord import outbox
from skills.models import Kind
from skills.rules import EventKind, Roster, Sheet, Skill, Teacher, new_conflict, stranded_booking
from skills.selectors import parties
from skills.selectors.loading import load_party
from skills.selectors.secrecy.entries import seats_that_see, seen_by_everyone
from skills.selectors.secrecy.party import as_players_know_it
from skills.services.writing import gains, pending, room


class Change:
    """One write in progress.

    `party` and `roster` stay as they were when the lock was taken, and `roster` holds only what the writer may see.
    `touched` collects the older entries that the write alters, as they were before, for open pages and Discord.
    `news` is filled in at the end, with a sentence for each rank gained or lost and for chances that changed.
    A write that `moves_only_the_date` says so, which spares loading and scheduling the party again.
    """

    def __init__(self, journal: JournalWriter) -> None:
        self.journal = journal
        self.member = journal.member
        self.campaign = journal.campaign
        self.today = journal.campaign.day
        self.party = parties.party_of(journal.before)
        self.roster = parties.roster_for(journal.before, journal.member.is_referee)
        self.rules = self.party.rules
        self.touched: list[Entry] = []
        self.news: list[str] = []
        self.allow_debt = False
        self.moves_only_the_date = False

    def own_sheet(self, character: str, to: str) -> Sheet:
        return parties.own_sheet(self.member, character, to, as_of=self.journal.before)

    def find_or_add_skill(self, name: str, field: str = "skill") -> Skill:
        """The skill of this name, made now if nobody has needed it before."""
        name = limits.clean_name(name, field)
        if known := self.party.skills_by_key.get(name_key(name)):
            return known
        like = self.roster.skill_named(name)
        row = self._unused_skills.get(name_key(name))
        if row is None:
            room.must_have_room_for_a_skill(self.member, len(self.party.skills) + len(self._unused_skills), field)
            row = self._unused_skills[name_key(name)] = models.Skill.objects.create(
                campaign=self.campaign,
                name=name,
                ability=like.ability,
                target=like.target,
                visibility=like.visibility,
                listed=False,
                kept=False,
            )
        return replace(like, name=row.name, id=row.uid, pk=row.pk)

    @cached_property
    def _unused_skills(self) -> dict[str, models.Skill]:
        """The rows of the skills that `party` lacks, by name key. Void facts may still refer to them."""
        not_kept = models.Skill.objects.filter(campaign=self.campaign, kept=False)
        return {name_key(row.name): row for row in not_kept if row.uid not in self.party.skills}

    def write_about(
        self, sheet: Sheet, kind: Kind, *says: SentencePart, skill: Skill | None = None, **fields: Any
    ) -> Entry:
        return self.journal.write(kind, *says, subject=sheet.id, topic=name_key(skill.name) if skill else "", **fields)

    def sentence_ending(self, day: int) -> list[SentencePart]:
        """Ends a sentence, with the date if it is backdated."""
        return ["."] if day == self.today else [", as of ", date_of(day), "."]

    def record_event(self, entry: Entry, sheet: Sheet, kind: EventKind, day: int, **fields: Any) -> models.Event:
        return models.Event.objects.create(
            campaign=self.campaign, entry=entry, character_id=sheet.character.pk, kind=kind, day=day, **fields
        )

    def teacher_columns(self, teacher: Teacher | None) -> dict[str, Any]:
        """The columns of a fact that names a teacher."""
        if teacher is None:
            return {}
        row = self.party.characters[teacher.character].pk if teacher.character else None
        return {"teacher_id": row, "teacher_name": teacher.name, "teacher_rank": teacher.rank}

    def void(self, entries: list[Entry], by: Entry) -> None:
        """Whatever call or request these entries had closed waits again."""
        Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(voided_by=by)
        self.touched += [*entries, *pending.reopen(closed_by=entries)]

    def revive(self, entries: list[Entry]) -> None:
        """Makes void entries stand again, and closes once more what they had closed."""
        Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(voided_by=None)
        self.touched += [*entries, *pending.close_again(closed_by=entries)]


@contextmanager
def changing_campaign(member: Member, *, check_conflicts: bool = False) -> Iterator[Change]:
    """A `check_conflicts` change is refused if it undermines a later fact, as backdating and voiding can."""
    with locked_write(member) as journal:
        room.must_have_changes_left(member)
        change = Change(journal)
        players_before = parties.roster_for(journal.before, secrets=False)
        yield change

        after = change.party if change.moves_only_the_date else load_party(journal.campaign)
        is_undo = any(entry.kind == Kind.UNDO for entry in journal.entries)
        if not is_undo:
            room.must_fit(change.party, after)
        if check_conflicts:
            conflict = new_conflict(change.party, after, allow_debt=change.allow_debt)
            conflict = conflict or stranded_booking(change.party, after, journal.campaign.day)
            if conflict:
                raise Refusal(f"That cannot be done: {conflict}")
        change.touched += gains.reconcile(journal, change.party, change.today, after)
        roster_before = parties.roster_for(journal.before, secrets=True)
        roster_after = roster_before.followed_by(after, journal.campaign.day)
        gains.announce_chances(journal, roster_before, roster_after)
        if journal.entries:
            change.touched += pending.withdraw_for_the_departed(
                change.party, change.today, after, journal.campaign.day, by=journal.entries[0]
            )
        change.news = [entry.says[0] for entry in journal.entries if Kind(entry.kind).traits.news]

        rosters = [roster_after]
        if change.moves_only_the_date:
            # Every page shows the date, and nobody has come into sight, so the players' sheets can wait.
            journal.refresh_everyone = True
            _notify(change, players_before)
        else:
            known_after = as_players_know_it(after, journal.campaign.day)
            players_after = players_before.followed_by(known_after, journal.campaign.day)
            _notify(change, players_after)
            journal.refresh_everyone = journal.refresh_everyone or not _look_alike(players_before, players_after)
            rosters.append(players_after)
    for roster in rosters:
        parties.keep_roster(journal.campaign, roster)


@contextmanager
def changing_log_only(member: Member) -> Iterator[Change]:
    """For rolls and calls, which change no sheet."""
    with locked_write(member, log_only=True) as journal:
        change = Change(journal)
        yield change
        _notify(change, parties.roster_for(journal.before, secrets=False))


def _look_alike(one: Roster, other: Roster) -> bool:
    same_rules = one.rules == other.rules and one.party.tables == other.party.tables
    return same_rules and one.skills == other.skills and one.sheets == other.sheets


def _notify(change: Change, players: Roster) -> None:
    """Marks for a refresh each seat that can see a new or altered entry, and queues what goes to Discord."""
    journal = change.journal
    entries = [*journal.entries, *change.touched]
    if seen_by_everyone(players, entries):
        journal.refresh_everyone = True
    else:
        journal.seats_to_refresh |= seats_that_see(players, entries)
    outbox.queue(journal.campaign, journal.entries, change.touched, players)
