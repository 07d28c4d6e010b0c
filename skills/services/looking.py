"""Keeping a player's place in the journal, so that their sheet can tell them what they missed."""

from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from campaign import disk
from campaign.errors import Forbidden
from campaign.models import Entry, Member
from skills.selectors.missed import missed_by, unseen_by
from skills.selectors.secrecy.entries import find_entry

# An open page fetches a change within seconds. One that takes longer than this was asleep, and showed nobody anything.
ASLEEP_AFTER = timedelta(minutes=5)


def look_at_sheet(*, member: Member, already_open: bool) -> None:
    """What a page receives while it is `already_open` is seen as it happens. The rest is kept as missed.

    Nothing is saved unless something has happened to the seat's characters, or this is its first look. A borrowed seat
    shows what its player would find, and saves nothing.
    """
    place = _new_place(member, already_open=already_open and not member.borrowed)
    if not place:
        return
    if not member.borrowed:
        # Of two pages that look at once, only the first moves the place.
        as_read = Member.objects.filter(pk=member.pk, looked_to=member.looked_to, missed_after=member.missed_after)
        with disk.skipped_if_full():
            as_read.update(**place)
    for column, key in place.items():
        setattr(member, column, key)


def _new_place(member: Member, *, already_open: bool) -> dict[str, int]:
    """The seat's columns that a look changes."""
    if member.looked_to is None:
        last = Entry.objects.filter(campaign=member.campaign_id).aggregate(last=Max("pk"))["last"]
        return {"looked_to": last or 0}
    unseen = unseen_by(member)
    if unseen is None:
        return {}
    if already_open and timezone.now() - unseen.since < ASLEEP_AFTER:
        return {"looked_to": unseen.last}
    after = member.missed_after if missed_by(member) else member.looked_to
    return {"looked_to": unseen.last, "missed_after": after, "missed_to": unseen.last}


def dismiss_missed(*, member: Member, through: str) -> None:
    """`through` is the last entry that the page showed, so that a stale page dismisses nothing unread."""
    if member.borrowed:
        raise Forbidden(f"You are viewing as {member.name}, so this stays for them to read.")
    last = find_entry(member, through).pk
    Member.objects.filter(pk=member.pk, missed_after__lt=last).update(missed_after=last)
