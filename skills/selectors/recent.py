"""The newest of a campaign's log. After a roll every open page asks for it at once, so they share one reading."""

from dataclasses import dataclass, field

from campaign.cache import cache
from campaign.models import Campaign, Entry, Member
from skills.selectors import log
from skills.selectors.lines import Line
from skills.selectors.secrecy.entries import in_sight, logged_entries

# This is more than a page, since a player does not see them all.
ENTRIES_READ = 50
# Roughly what an entry and its two lines take.
ENTRY_BYTES = 6_000


@dataclass(frozen=True)
class _Newest:
    """Holds secrets. `lines` keeps each entry's words once for referees and once for players."""

    entries: list[Entry]
    lines: dict[tuple[int, bool], Line] = field(default_factory=dict)


def _newest(campaign: Campaign) -> _Newest:
    def read() -> _Newest:
        return _Newest(list(logged_entries(campaign.pk).order_by("-pk").defer("written")[:ENTRIES_READ]))

    return cache.get(("newest", campaign.uid), campaign.revision, read, lambda found: ENTRY_BYTES * len(found.entries))


def first_page(member: Member) -> log.Page:
    newest = _newest(member.campaign)
    entries = in_sight(member, newest.entries)
    mostly_secrets = len(entries) <= log.PAGE and len(newest.entries) == ENTRIES_READ
    if mostly_secrets:
        return log.page(member, log.matching(member))
    shown = entries[: log.PAGE]
    unread = [entry for entry in shown if (entry.pk, member.is_referee) not in newest.lines]
    for entry, line in zip(unread, log.lines_of(member, unread), strict=True):
        newest.lines[entry.pk, member.is_referee] = line
    lines = [newest.lines[entry.pk, member.is_referee] for entry in shown]
    return log.Page(lines, older=lines[-1].id if len(entries) > log.PAGE else None)
