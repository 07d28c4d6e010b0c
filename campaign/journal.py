"""Writing to a campaign: take its lock, record what happened, and tell those who may see it."""

import secrets
import threading
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from campaign.calendars.almanac import Date
from campaign.errors import Forbidden, Missing
from campaign.ids import new_id
from campaign.models import Audience, Campaign, Entry, Member, Role

TABLE_KIND = "table"
# Set after each commit, so that this process's watcher need not wait for its next look.
written = threading.Event()


@with_config(ConfigDict(extra="forbid"))
class Dated(TypedDict):
    """A day, labelled when it is read, so that it follows the calendar."""

    day: int


@with_config(ConfigDict(extra="forbid"))
class Guarded(TypedDict):
    """Words for those who can see a character, and others for those who cannot."""

    character: str
    text: str
    otherwise: str


Part = str | Dated | Guarded


def on(day: int) -> Dated:
    return {"day": day}


def guarded(character: str, text: str, otherwise: str = "") -> Part:
    return Guarded(character=character, text=text, otherwise=otherwise) if character else text


def sentence(parts: Iterable[Any], date: Callable[[int], Date], in_sight: Container[str]) -> str:
    def words(part: Any) -> str:
        if isinstance(part, str):
            return part
        if "day" in part:
            return date(part["day"]).text
        return str(part["text"] if part["character"] in in_sight else part["otherwise"])

    return "".join(map(words, parts))


class Pen:
    """One locked write. Its entries share a batch, and `before` is the campaign as it was when the lock was taken."""

    def __init__(self, member: Member, campaign: Campaign) -> None:
        self.member, self.campaign, self.batch = member, campaign, new_id()
        self.before = copy(campaign)
        self.entries: list[Entry] = []
        self.tell_everyone = False
        self.tell: set[int] = set()

    def draft(self, kind: str, *says: Part, **fields: Any) -> Entry:
        """An entry for the caller to save, for those that are written in bulk."""
        fields = {"day": self.campaign.day, "audience": Audience.TABLE, "batch": self.batch, **fields}
        entry = Entry(
            campaign=self.campaign, kind=kind, says=list(says), actor=self.member, actor_name=self.member.name, **fields
        )
        self.entries.append(entry)
        return entry

    def write(self, kind: str, *says: Part, **fields: Any) -> Entry:
        entry = self.draft(kind, *says, **fields)
        entry.save()
        return entry

    def announce(self, *says: Part) -> None:
        self.write(TABLE_KIND, *says)
        self.tell_everyone = True

    def note(self, *says: Part) -> None:
        """For referees alone."""
        self.write(TABLE_KIND, *says, audience=Audience.REFEREES)


@contextmanager
def writing(member: Member, *, log_only: bool = False) -> Iterator[Pen]:
    """Writes to one campaign happen one at a time. A `log_only` write leaves the sheets and the date as they are."""
    if member.borrowed:
        raise Forbidden(f"You are viewing as {member.name}, so nothing was changed. Go back to your own seat first.")
    in_hand = member.campaign
    campaign = copy(in_hand)
    try:
        with transaction.atomic():
            new_revision = _lock(campaign)
            pen = Pen(member, campaign)
            # With its versions blank, nothing read from the half-written campaign enters the cache.
            campaign.revision = 0
            if not log_only:
                campaign.stamp = ""
            member.campaign = campaign
            yield pen
            campaign.revision = new_revision
            if not log_only:
                campaign.stamp = new_id()
                campaign.save()
            told = Q() if pen.tell_everyone else Q(role=Role.REFEREE) | Q(pk__in=pen.tell)
            Member.objects.filter(told, campaign=campaign).update(revision=F("revision") + 1)
            transaction.on_commit(written.set)
    except BaseException:
        member.campaign = in_hand
        raise


def _lock(campaign: Campaign) -> int:
    """Takes the row's lock by giving it a new revision, which is returned. A stale copy in hand is read afresh."""
    new_revision = 1 + secrets.randbits(62)
    row = Campaign.objects.filter(pk=campaign.pk)
    still_current = row.filter(revision=campaign.revision, stamp=campaign.stamp).update(revision=new_revision)
    if not still_current:
        if not row.update(revision=new_revision):
            raise Missing("This campaign has been deleted.")
        campaign.refresh_from_db()
    return new_revision
