"""Writing to a campaign: take its lock, record what happened, and tell those who may see it."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from django.db import transaction
from django.db.models import F, Q

from campaign.errors import Forbidden, Missing
from campaign.ids import new_id
from campaign.journal.sentences import SentencePart
from campaign.journal.words import fixed_words
from campaign.models import Audience, Campaign, Entry, Member, Role, sql

TABLE_KIND = "table"
CALENDAR_KIND = "calendar"
# Set after each commit, so that this process's watcher need not wait for its next look.
write_committed = threading.Event()


class JournalWriter:
    """One locked write. Its entries share a batch, and `before` is the campaign as it was when the lock was taken."""

    def __init__(self, member: Member, campaign: Campaign) -> None:
        self.member = member
        self.campaign = campaign
        self.batch = new_id()
        self.before = copy(campaign)
        self.entries: list[Entry] = []
        self.refresh_everyone = False
        self.seats_to_refresh: set[int] = set()

    def unsaved_entry(self, kind: str, *says: SentencePart, **fields: Any) -> Entry:
        """An entry for the caller to save, for those that are written in bulk."""
        usual = {"day": self.campaign.day, "audience": Audience.TABLE, "batch": self.batch, "words": fixed_words(says)}
        fields = usual | fields
        entry = Entry(
            campaign=self.campaign, kind=kind, says=list(says), actor=self.member, actor_name=self.member.name, **fields
        )
        self.entries.append(entry)
        return entry

    def write(self, kind: str, *says: SentencePart, **fields: Any) -> Entry:
        entry = self.unsaved_entry(kind, *says, **fields)
        entry.save()
        return entry

    def announce(self, *says: SentencePart) -> None:
        self.write(TABLE_KIND, *says)
        self.refresh_everyone = True

    def note_for_referees(self, *says: SentencePart) -> None:
        self.write(TABLE_KIND, *says, audience=Audience.REFEREES)


@contextmanager
def locked_write(member: Member, *, log_only: bool = False) -> Iterator[JournalWriter]:
    """Writes to one campaign happen one at a time. A `log_only` write leaves the sheets and the date as they are."""
    if member.borrowed:
        raise Forbidden(f"You are viewing as {member.name}, so nothing was changed. Go back to your own seat first.")
    callers_copy = member.campaign
    campaign = copy(callers_copy)
    try:
        with transaction.atomic():
            new_revision = _lock(campaign)
            journal = JournalWriter(member, campaign)
            # With its versions blank, nothing read from the half-written campaign enters the cache.
            campaign.revision = 0
            if not log_only:
                campaign.stamp = ""
            member.campaign = campaign
            yield journal
            campaign.revision = new_revision
            if not log_only:
                campaign.stamp = new_id()
                campaign.save()
            _refresh_pages(journal)
            transaction.on_commit(write_committed.set)
    except BaseException:
        member.campaign = callers_copy
        raise


def _refresh_pages(journal: JournalWriter) -> None:
    """Gives a new revision to each seat that may see the change, so that its open pages refresh after the commit."""
    raise_revisions = f"UPDATE {Member._meta.db_table} SET revision = revision + 1 WHERE campaign_id = %s"
    if journal.refresh_everyone:
        sql.update(raise_revisions, journal.campaign.pk)
    else:
        seats = Member.objects.filter(campaign=journal.campaign)
        seats.filter(Q(role=Role.REFEREE) | Q(pk__in=journal.seats_to_refresh)).update(revision=F("revision") + 1)


def _lock(campaign: Campaign) -> int:
    """Takes the row's lock by giving it a new revision, which is returned. If `campaign` is stale, reloads it."""
    new_revision = 1 + secrets.randbits(62)
    take = f"UPDATE {Campaign._meta.db_table} SET revision = %s WHERE id = %s"
    is_current = sql.update(
        f"{take} AND revision = %s AND stamp = %s", new_revision, campaign.pk, campaign.revision, campaign.stamp
    )
    if not is_current:
        if not sql.update(take, new_revision, campaign.pk):
            raise Missing("This campaign has been deleted.")
        campaign.refresh_from_db()
    return new_revision
