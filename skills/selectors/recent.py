"""The newest check, and the last few other things that happened. Housekeeping is left to the full log."""

from dataclasses import dataclass, field

from django.db.models import QuerySet

from campaign.cache import ENTRY_BYTES, fleeting
from campaign.models import Campaign, Entry, Member
from skills.models import Kind
from skills.models.kinds import ROLLS
from skills.selectors import log
from skills.selectors.lines import Line
from skills.selectors.secrecy.entries import in_sight

HOUSEKEEPING = [kind for kind in Kind if kind.traits.housekeeping]
# This is more than any page shows, since a player does not see them all.
ENTRIES_READ = 16
# A check stops being the newest result once this many other things have happened.
NEWEST_WITHIN = 8
# As in `visible_entries`, the news of a rank that is no longer held is left out.
NEWEST_ENTRIES = f"""
    SELECT * FROM campaign_entry
    WHERE campaign_id = %s AND (kind <> %s OR voided_by_id IS NULL)
    AND kind NOT IN ({", ".join(["%s"] * len(HOUSEKEEPING))})
    ORDER BY id DESC LIMIT {ENTRIES_READ}
"""


@dataclass(frozen=True)
class Recent:
    """`others` leaves out the lines of the `newest` check."""

    newest: log.Card | None
    others: log.Page


@dataclass(frozen=True)
class _Reading:
    """The newest entries, secrets and all. After a roll every open page asks at once, so they share one reading.

    `lines` keeps each entry's words once for referees and once for players.
    """

    entries: list[Entry]
    lines: dict[tuple[int, bool], Line] = field(default_factory=dict)


def recent(member: Member, most_lines: int, character: str = "") -> Recent:
    """Of the whole table, or of one character."""
    reading = _shared_reading(member.campaign)
    entries = None if character else _from_shared_reading(member, reading, most_lines)
    if entries is None:
        entries = _from_database(log.matching(member, character=character), most_lines)
    check_entries, other_entries = entries
    cards = log.cards_of(_lines(member, reading, check_entries))
    return Recent(cards[0] if cards else None, log.Page(_lines(member, reading, other_entries), older=None))


def _shared_reading(campaign: Campaign) -> _Reading:
    def read() -> _Reading:
        return _Reading(list(Entry.objects.raw(NEWEST_ENTRIES, [campaign.pk, Kind.GAIN, *HOUSEKEEPING])))

    key = ("reading", campaign.uid)
    return fleeting.get(key, campaign.revision, read, lambda found: ENTRY_BYTES * len(found.entries))


def _latest_happenings(entries: list[Entry]) -> list[Entry]:
    """Corrections do not count, or amending a group check would put it out of sight."""
    return [entry for entry in entries if entry.kind != Kind.CORRECTION][:NEWEST_WITHIN]


def _newest_batch(happenings: list[Entry]) -> str | None:
    return next((entry.batch for entry in happenings if entry.kind in ROLLS), None)


def _from_shared_reading(member: Member, reading: _Reading, most_lines: int) -> tuple[list[Entry], list[Entry]] | None:
    """The newest check's entries and the others, or None if the reading may not hold all of them."""
    visible = in_sight(member, reading.entries)
    happenings = _latest_happenings(visible)
    batch = _newest_batch(happenings)
    check = [entry for entry in visible if entry.batch == batch]
    others = [entry for entry in visible if entry.batch != batch]
    is_whole_log = len(reading.entries) < ENTRIES_READ
    # The answers to a call may lie anywhere, among whatever else has happened since it was made.
    is_a_call = any(entry.data.get("called") for entry in check)
    may_go_further_back = is_a_call or any(entry.batch == batch for entry in reading.entries[-1:])
    may_be_out_of_reach = batch is None and len(happenings) < NEWEST_WITHIN
    if not is_whole_log and (may_go_further_back or may_be_out_of_reach or len(others) < most_lines):
        return None
    return check, others[:most_lines]


def _from_database(visible: QuerySet[Entry], most_lines: int) -> tuple[list[Entry], list[Entry]]:
    entries = visible.exclude(kind__in=HOUSEKEEPING).order_by("-pk").defer("written")
    batch = _newest_batch(list(entries.exclude(kind=Kind.CORRECTION)[:NEWEST_WITHIN]))
    if batch is None:
        return [], list(entries[:most_lines])
    return list(entries.filter(batch=batch)), list(entries.exclude(batch=batch)[:most_lines])


def _lines(member: Member, reading: _Reading, entries: list[Entry]) -> list[Line]:
    unread = [entry for entry in entries if (entry.pk, member.is_referee) not in reading.lines]
    for entry, line in zip(unread, log.lines_of(member, unread), strict=True):
        reading.lines[entry.pk, member.is_referee] = line
    return [reading.lines[entry.pk, member.is_referee] for entry in entries]
