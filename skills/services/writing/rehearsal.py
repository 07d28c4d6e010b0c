"""Previews. A preview does the real act and rolls it back, so it cannot promise what the act would not do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy

from django.db import transaction

from campaign.models import Member
from skills.selectors.effects import Effects, effects_between
from skills.selectors.parties import roster_of


@contextmanager
def rehearsing(member: Member) -> Iterator[Member]:
    """Gives a stand-in for the seat. Nothing that it does is kept, and nobody is told."""
    with transaction.atomic():
        yield copy(member)
        transaction.set_rollback(True)


def preview_effects(*, member: Member, act: Callable[[Member], object]) -> Effects:
    """Who would gain or lose what by the act, which is given the seat to act as. Raises its refusal, if it has one."""
    before = roster_of(member)
    with rehearsing(member) as stand_in:
        act(stand_in)
        return effects_between(before, roster_of(stand_in), stand_in.campaign.almanac)
