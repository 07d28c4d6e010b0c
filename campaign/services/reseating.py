"""Noticing which players' phones know the site by an address that it no longer has, and seating them again."""

from collections.abc import Collection

from django.db import transaction

from campaign import addresses, disk
from campaign.models import Member, Role
from campaign.models.sql import select
from campaign.services import seats

LAST_ADDRESSES = "SELECT name, address FROM campaign_member WHERE campaign_id = %s AND role = %s ORDER BY id"


def note_address(seat: Member, address: str) -> None:
    """Remembers where this player's device finds the site, if other devices can reach it there."""
    if address != seat.address and not seat.is_referee and address in addresses.in_use():
        with disk.skipped_if_full():
            Member.objects.filter(pk=seat.pk).update(address=address)


def _is_gone(address: str, in_use: list[str]) -> bool:
    return bool(address and in_use) and address not in in_use


def is_stranded(seat: Member) -> bool:
    return _is_gone(seat.address, addresses.in_use())


def stranded_players(member: Member) -> list[str]:
    """Their names. Only a referee is told of them."""
    in_use = addresses.in_use() if member.is_referee else []
    rows = select(LAST_ADDRESSES, member.campaign_id, Role.PLAYER.value) if in_use else []
    return [row["name"] for row in rows if _is_gone(row["address"], in_use)]


def reseat(*, member: Member, players: Collection[str], address: str) -> list[tuple[Member, str]]:
    """Each of these seats, with its way in at this address. Someone with a password is sent to sign in with it."""
    member.require_referee(seats.MANAGE)
    ways_in = []
    with transaction.atomic():
        for seat in member.campaign.members.filter(role=Role.PLAYER, uid__in=players).order_by("pk"):
            if seat.has_a_password:
                path = member.campaign.get_absolute_url()
            else:
                path = seats.new_link(member=member, seat=seat.uid)
            note_address(seat, address)
            ways_in.append((seat, address + path))
    return ways_in
