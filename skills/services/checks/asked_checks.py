"""Keeps each seat's latest checks as they were asked, for `skills.services.checks.repeats`."""

from dataclasses import replace

from django.db.models import Count

from campaign.models import Entry, Role
from skills.models import AskedCheck, CalledCheck
from skills.models.kinds import ROLLS
from skills.models.stored import REFEREE_REQUEST_JSON, REQUEST_JSON
from skills.rules import CheckRequest, RefereeRollRequest, without_dice
from skills.services.writing.changes import Change

KEPT_FOR_EACH_SEAT = 20


def remember(change: Change, request: CheckRequest, manner: AskedCheck.Manner) -> None:
    stored = REQUEST_JSON.write(without_dice(request))
    AskedCheck.objects.create(member=change.member, batch=change.journal.batch, manner=manner, request=stored)


def remember_referee_roll(change: Change, request: RefereeRollRequest) -> None:
    stored = REFEREE_REQUEST_JSON.write(replace(request, faces=None, note=""))
    manner = AskedCheck.Manner.REFEREES_OWN
    AskedCheck.objects.create(member=change.member, batch=change.journal.batch, manner=manner, request=stored)


def review(change: Change, batch: str, *, tell_players: bool = True) -> None:
    """Marks the batch's check as void or not, by whether any of it still stands.

    A player is not told when a blind roll is voided, and must not learn it from their Again button either.
    """
    rolls = Entry.objects.filter(campaign=change.campaign, batch=batch, kind__in=ROLLS, voided_by=None)
    calls = CalledCheck.objects.filter(campaign=change.campaign, entry__batch=batch, waiting=True)
    asked = AskedCheck.objects.filter(member__campaign=change.campaign, batch=batch)
    if not tell_players:
        asked = asked.filter(member__role=Role.REFEREE)
    asked.update(void=not (rolls.exists() or calls.exists()))


def sweep() -> None:
    """A background chore, which drops all but each seat's latest few."""
    counts = AskedCheck.objects.values("member").annotate(kept=Count("pk"))
    for member in counts.filter(kept__gt=KEPT_FOR_EACH_SEAT).values_list("member", flat=True):
        own = AskedCheck.objects.filter(member=member)
        oldest_kept = own.order_by("-pk").values_list("pk", flat=True)[KEPT_FOR_EACH_SEAT - 1]
        own.filter(pk__lt=oldest_kept).delete()
