"""The newest check, and the last few other things that happened. Housekeeping is left to the full log."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from django.db.models import QuerySet

from campaign.cache import ENTRY_BYTES, fleeting
from campaign.models import Campaign, Entry, Member
from skills.models import Kind
from skills.models.kinds import ROLLS, STEPS
from skills.selectors import log
from skills.selectors.lines import Line
from skills.selectors.secrecy.entries import in_sight

HOUSEKEEPING = [kind for kind in Kind if kind.traits.housekeeping]
# This is more than any page shows, since a player does not see them all.
ENTRIES_READ = 16
# A check stops being the newest result once this many other things have happened.
NEWEST_WITHIN = 8
# An expedition's steps fold into few lines, so this many entries are read when any are among the newest.
ENTRIES_WITH_STEPS = 30
ON_A_CHECK_S_CARD = (*ROLLS, Kind.CALL, *STEPS, Kind.TIMER)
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
    has_whole_steps = member.is_referee and not character
    entries = None if character else _from_shared_reading(member, reading, most_lines)
    if entries is None or _has_steps(entries[1]):
        visible = log.matching(member, character=character)
        entries = _from_database(visible, most_lines, has_whole_steps)
    check_entries, other_entries = entries
    cards = log.cards_of(_lines(member, reading, check_entries), has_whole_steps=has_whole_steps)
    others = log.Page(_lines(member, reading, other_entries), None, has_whole_steps)
    if len(others.lines) > most_lines:
        others = _cut_to(others, most_lines)
    return Recent(cards[0] if cards else None, others)


def _has_steps(entries: list[Entry]) -> bool:
    return any(entry.kind in STEPS or _is_by_a_place(entry) for entry in entries)


def _is_by_a_place(entry: Entry) -> bool:
    return bool(entry.data.get("by_a_place"))


def _cut_to(page: log.Page, most_lines: int) -> log.Page:
    """Folded steps count as one line."""
    kept: list[str] = []
    room = most_lines
    for card in page.cards:
        is_cut_from_its_step = page.has_whole_steps and card.lines[0].in_a_step and not card.is_steps
        if room <= 0 or is_cut_from_its_step:
            break
        shown = card.lines if card.is_steps else card.lines[-room:]
        kept += [line.id for line in shown]
        room -= 1 if card.is_steps else len(shown)
    return replace(page, lines=[line for line in page.lines if line.id in kept])


def _shared_reading(campaign: Campaign) -> _Reading:
    def read() -> _Reading:
        return _Reading(list(Entry.objects.raw(NEWEST_ENTRIES, [campaign.pk, Kind.GAIN, *HOUSEKEEPING])))

    key = ("reading", campaign.uid)
    return fleeting.get(key, campaign.revision, read, lambda found: ENTRY_BYTES * len(found.entries))


def _latest_happenings(entries: list[Entry]) -> list[Entry]:
    """Corrections do not count, or amending a group check would put it out of sight."""
    return [entry for entry in entries if entry.kind != Kind.CORRECTION][:NEWEST_WITHIN]


def _newest_of(happenings: list[Entry], has_whole_steps: bool) -> Entry | None:
    kinds = (*ROLLS, *STEPS) if has_whole_steps else ROLLS
    return next((entry for entry in happenings if entry.kind in kinds), None)


def _card_of(newest: Entry | None, entries: Iterable[Entry], has_whole_steps: bool) -> list[Entry]:
    """Those of the entries that are shown with the newest. Without its step, a place's roll is shown by itself."""
    if newest is None:
        return []
    if _is_by_a_place(newest) and not has_whole_steps:
        return [newest]
    return [entry for entry in entries if entry.batch == newest.batch and entry.kind in ON_A_CHECK_S_CARD]


def _from_shared_reading(member: Member, reading: _Reading, most_lines: int) -> tuple[list[Entry], list[Entry]] | None:
    """The newest check's entries and the others, or None if the reading may not hold all of them."""
    visible = in_sight(member, reading.entries)
    happenings = _latest_happenings(visible)
    newest = _newest_of(happenings, member.is_referee)
    check = _card_of(newest, visible, member.is_referee)
    others = [entry for entry in visible if entry not in check]

    is_whole_log = len(reading.entries) < ENTRIES_READ
    # The answers to a call may lie anywhere, among whatever else has happened since it was made.
    is_a_call = any(entry.data.get("called") for entry in check)
    may_go_further_back = is_a_call or (newest is not None and reading.entries[-1].batch == newest.batch)
    may_be_out_of_reach = newest is None and len(happenings) < NEWEST_WITHIN
    if not is_whole_log and (may_go_further_back or may_be_out_of_reach or len(others) < most_lines):
        return None
    return check, others[:most_lines]


def _from_database(visible: QuerySet[Entry], most_lines: int, has_whole_steps: bool) -> tuple[list[Entry], list[Entry]]:
    entries = visible.exclude(kind__in=HOUSEKEEPING).order_by("-pk").defer("written")
    newest = _newest_of(list(entries.exclude(kind=Kind.CORRECTION)[:NEWEST_WITHIN]), has_whole_steps)
    check = _card_of(newest, entries.filter(batch=newest.batch), has_whole_steps) if newest else []
    others = list(entries.exclude(pk__in=[entry.pk for entry in check])[:ENTRIES_WITH_STEPS])
    return check, others if _has_steps(others[:most_lines]) else others[:most_lines]


def _lines(member: Member, reading: _Reading, entries: list[Entry]) -> list[Line]:
    unread = [entry for entry in entries if (entry.pk, member.is_referee) not in reading.lines]
    for entry, line in zip(unread, log.lines_of(member, unread), strict=True):
        reading.lines[entry.pk, member.is_referee] = line
    return [reading.lines[entry.pk, member.is_referee] for entry in entries]
