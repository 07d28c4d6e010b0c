"""Previews. A preview does the real act and rolls it back, so it cannot promise what the act would not do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy

from django.db import transaction

from campaign.models import Member
from skills.selectors.effects import (
    Effects,
    changes_to_calendar,
    changes_to_expedition,
    changes_to_waiting,
    effects_between,
    waiting_titles,
)
from skills.selectors.expedition import expedition_of
from skills.selectors.parties import roster_of


@contextmanager
def rehearsing(member: Member) -> Iterator[Member]:
    """Gives a stand-in for the seat. Nothing that it does is kept, and nobody is told."""
    stand_in = copy(member)
    stand_in.campaign = copy(member.campaign)
    # The rosters that the stand-in works out must not displace those that the seat holds.
    stand_in.campaign.in_hand = dict(member.campaign.in_hand)
    with transaction.atomic():
        yield stand_in
        transaction.set_rollback(True)


def preview_effects(*, member: Member, act: Callable[[Member], object]) -> Effects:
    """Who would gain or lose what by the act, which is given the seat to act as. Raises its refusal, if it has one."""
    before = roster_of(member)
    expedition_before = expedition_of(member)
    waiting_before = waiting_titles(member)
    with rehearsing(member) as stand_in:
        act(stand_in)
        on_sheets = effects_between(before, roster_of(stand_in), stand_in.campaign.almanac)
        relabelling = changes_to_calendar(member.campaign, stand_in.campaign)
        on_the_way = changes_to_expedition(expedition_before, expedition_of(stand_in))
        waiting = changes_to_waiting(stand_in, waiting_before)
        return Effects((*relabelling, *on_sheets.sentences, *on_the_way, *waiting))
