"""What has happened to a player's characters while their sheet was closed.

Only a write that draws a new stamp can add to it, so each answer is kept until then, and a roll's refresh asks nothing.
"""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max, Min, Q, QuerySet

from campaign.cache import LINE_BYTES, cache
from campaign.models import Entry, Member
from campaign.models.sql import select
from skills.models import Kind
from skills.models.kinds import Filter
from skills.selectors.lines import Line
from skills.selectors.log import Card, cards_of, lines_of
from skills.selectors.parties import roster_of
from skills.selectors.secrecy.entries import visible_entries

NEWS = [kind for kind in Kind if Filter.ROLL not in kind.traits.filters]
MOST_LINES = 20
ANY_NEWS = f"""
    SELECT id FROM campaign_entry
    WHERE campaign_id = %s AND id > %s AND kind IN ({", ".join(["%s"] * len(NEWS))}) LIMIT 1
"""


@dataclass(frozen=True)
class Unseen:
    """The entries that a sheet has yet to keep up with: when the first was written, and the key of the last."""

    since: datetime
    last: int


@dataclass(frozen=True)
class Missed:
    """The latest lines in order of writing, and how many `earlier` ones there are."""

    lines: list[Line]
    earlier: int

    @property
    def cards(self) -> list[Card]:
        return cards_of(self.lines[::-1])[::-1]


def unseen_by(member: Member) -> Unseen | None:
    def read() -> Unseen | None:
        # This is far cheaper to ask than the whole question.
        if not select(ANY_NEWS, member.campaign_id, member.looked_to or 0, *(kind.value for kind in NEWS)):
            return None
        found = _news_for(member, after=member.looked_to or 0).aggregate(since=Min("written"), last=Max("pk"))
        return Unseen(**found) if found["last"] else None

    stamp = member.campaign.stamp
    return cache.get(("unseen", member.uid), stamp and (stamp, member.looked_to), read)


def missed_by(member: Member) -> Missed | None:
    if member.missed_to <= member.missed_after:
        return None

    def read() -> Missed:
        entries = _news_for(member, after=member.missed_after).filter(pk__lte=member.missed_to)
        latest = list(entries.order_by("-pk")[:MOST_LINES])
        return Missed(lines_of(member, reversed(latest)), entries.count() - len(latest))

    stamp = member.campaign.stamp
    version = stamp and (stamp, member.missed_after, member.missed_to)
    missed = cache.get(("missed", member.uid), version, read, lambda found: LINE_BYTES * len(found.lines))
    return missed if missed.lines else None


def _news_for(member: Member, after: int) -> QuerySet[Entry]:
    """What still stands of all that others have done to the seat's characters."""
    own = [id for id, character in roster_of(member).characters.items() if character.player == member.pk]
    # In a query of its own, this is answered from the index of kinds. Otherwise SQLite reads every roll since.
    later = Entry.objects.filter(campaign=member.campaign_id, kind__in=NEWS, pk__gt=after).values("pk")
    entries = visible_entries(member).filter(Q(subject__in=own) | Q(other__in=own), pk__in=later, voided_by=None)
    return entries.exclude(actor=member)
