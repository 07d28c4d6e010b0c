"""The newest of a campaign's log. After a roll every open page asks for it at once, so they share one reading."""

import threading
from dataclasses import dataclass, field
from functools import lru_cache

from campaign.models import Campaign, Entry, Member
from skills.reading import log
from skills.reading.lines import Line
from skills.reading.visibility import in_sight, logged

# More than a page, since a player does not see them all.
WINDOW = 50
_turn = threading.Lock()


@dataclass(frozen=True)
class Recent:
    """Holds secrets. `lines` keeps each entry's words, for referees and for players."""

    newest: list[Entry]
    waiting: list[Entry]
    lines: dict[tuple[int, bool], Line] = field(default_factory=dict)


@lru_cache(maxsize=8)
def _read(campaign: int, stamp: str, revision: int) -> Recent:
    newest = logged(campaign).order_by("-pk").defer("written")[:WINDOW]
    return Recent(list(newest), list(Entry.objects.filter(campaign=campaign, waiting=True).order_by("pk")))


def _recent(campaign: Campaign) -> Recent:
    with _turn:
        return _read(campaign.pk, campaign.stamp, campaign.revision)


def waiting(member: Member) -> list[Entry]:
    return in_sight(member, _recent(member.campaign).waiting)


def first_page(member: Member) -> log.Page:
    recent, referee = _recent(member.campaign), member.is_referee
    entries = in_sight(member, recent.newest)
    if len(entries) <= log.PAGE and len(recent.newest) == WINDOW:
        return log.page(member, log.matching(member))
    with _turn:
        unread = [entry for entry in entries[: log.PAGE] if (entry.pk, referee) not in recent.lines]
        recent.lines.update(zip(((entry.pk, referee) for entry in unread), log.lines_of(member, unread), strict=True))
    lines = [recent.lines[entry.pk, referee] for entry in entries[: log.PAGE]]
    return log.Page(lines, lines[-1].id if entries[log.PAGE :] else None)
