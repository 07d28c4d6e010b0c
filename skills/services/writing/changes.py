"""A write to a campaign, and the steps that end it by bringing the log, open pages and Discord into line."""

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
from skills.rules import (
    TAKEN_FROM_A_PARENT,
    EventKind,
    Party,
    Roster,
    Sheet,
    Skill,
    Teacher,
    level_undermined,
    new_conflict,
    stranded_booking,
)
from skills.selectors import parties
from skills.selectors.loading import load_party
from skills.selectors.secrecy.entries import seats_that_see, seen_by_everyone
from skills.selectors.secrecy.party import as_players_know_it
from skills.services.writing import milestones, pending, room, table_news


class Change:
    """One write in progress.

    `party` and both rosters stay as they were when the lock was taken. `roster` holds only what the writer may see.
    `touched` collects the older entries that the write alters, as they were before, for open pages and Discord.
    `rosters` collects those that the write has worked out, for the pages that follow it.
    """

    def __init__(self, journal: JournalWriter) -> None:
        self.journal = journal
        self.member = journal.member
        self.campaign = journal.campaign
        self.today = journal.campaign.day
        self.party = parties.party_of(journal.before)
        self.roster = parties.roster_for(journal.before, journal.member.is_referee)
        self.players_roster = parties.roster_for(journal.before, secrets=False)
        self.rules = self.party.rules
        self.touched: list[Entry] = []
        self.rosters: list[Roster] = []

    @property
    def news(self) -> list[str]:
        """A sentence for each rank gained or lost, and for chances that changed."""
        return [entry.says[0] for entry in self.journal.entries if Kind(entry.kind).traits.news]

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
                listed=False,
                kept=False,
                **{each: getattr(like, each) for each in TAKEN_FROM_A_PARENT},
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

    # The steps that end a write, in their order. Each is given the party as it is `after` the write.

    def refuse_conflicts(self, after: Party, *, allow_debt: bool) -> None:
        """Refuses a write that undermines a later fact, as backdating and voiding can."""
        conflict = new_conflict(self.party, after, allow_debt=allow_debt)
        conflict = conflict or stranded_booking(self.party, after, self.campaign.day)
        conflict = conflict or level_undermined(self.party, after, self.campaign.day)
        if conflict:
            raise Refusal(f"That cannot be done: {conflict}")

    def announce_gains(self, after: Party) -> None:
        """Logs each rank, finished project and chance that has arrived, and takes back the news of each one lost."""
        self.touched += milestones.reconcile(self.journal, self.party, after)
        self.touched += table_news.announce_ranks(self.journal, self.party, after)
        roster_before = parties.roster_for(self.journal.before, secrets=True)
        roster_after = roster_before.followed_by(after, self.campaign.day)
        table_news.announce_chances(self.journal, roster_before, roster_after)
        self.rosters.append(roster_after)

    def withdraw_for_the_departed(self, after: Party) -> None:
        """No call or request waits on a character who has just died or retired."""
        departed = [
            character.pk
            for id, character in self.party.characters.items()
            if not after.in_play(id, self.campaign.day) and self.party.in_play(id, self.today)
        ]
        if departed:
            self.touched += pending.withdraw_for(departed, by=self.journal.entries[0])

    def publish(self, after: Party) -> None:
        """Tells Discord and the open pages, each no more than it may know."""
        day = self.campaign.day
        players_after = self.players_roster.followed_by(as_players_know_it(after, day), day)
        _notify(self, players_after)
        if not _look_alike(self.players_roster, players_after):
            self.journal.refresh_everyone = True
        self.rosters.append(players_after)

    def publish_date(self) -> None:
        """Stands in for `publish` when no fact has changed. Nobody has come into sight, so players' sheets can wait."""
        self.journal.refresh_everyone = True
        _notify(self, self.players_roster)


@contextmanager
def locked_change(member: Member) -> Iterator[Change]:
    """Only the lock, for a service that moves the date and so takes the ending steps itself."""
    with locked_write(member) as journal:
        room.must_have_changes_left(member)
        change = Change(journal)
        yield change
    for roster in change.rosters:
        parties.keep_roster(journal.campaign, roster)


@contextmanager
def changing_campaign(member: Member, *, check_conflicts: bool = False, allow_debt: bool = False) -> Iterator[Change]:
    """The lock, and then the usual ending. `allow_debt` says that an overdrawn purse is no conflict."""
    with locked_change(member) as change:
        yield change
        after = load_party(change.campaign)
        room.must_fit(change.party, after)
        if check_conflicts:
            change.refuse_conflicts(after, allow_debt=allow_debt)
        change.announce_gains(after)
        change.withdraw_for_the_departed(after)
        change.publish(after)


@contextmanager
def changing_log_only(member: Member) -> Iterator[Change]:
    """For rolls and calls, which change no sheet."""
    with locked_write(member, log_only=True) as journal:
        change = Change(journal)
        yield change
        _notify(change, change.players_roster)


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
