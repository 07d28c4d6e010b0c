"""Closes called checks and requests to train, and opens them again when what closed them is taken back."""

from collections.abc import Collection, Iterable

from django.db.models import Q

from campaign.models import Entry
from skills.models import PENDING_MODELS, CalledCheck, Kind, Pending, TrainingRequest
from skills.models.stored_changes import StoredClosing
from skills.rules import Party


def close(row: Pending, by: Entry) -> None:
    row.waiting = False
    row.closed_by = by
    row.save(update_fields=["waiting", "closed_by"])


def withdraw(rows: Iterable[Pending], by: Entry) -> list[Entry]:
    """Closes them unanswered, and strikes a call from the log. Returns their entries."""
    entries = []
    for row in rows:
        close(row, by)
        if isinstance(row, CalledCheck):
            Entry.objects.filter(pk=row.entry_id).update(voided_by=by)
        entries.append(row.entry)
    return entries


def withdraw_for_the_departed(before: Party, day_before: int, after: Party, day_after: int, by: Entry) -> list[Entry]:
    """Nothing waits on a character who has just died or retired."""
    departed = [
        character.pk
        for id, character in after.characters.items()
        if not after.in_play(id, day_after) and id in before.characters and before.in_play(id, day_before)
    ]
    if not departed:
        return []
    entries = []
    for model in PENDING_MODELS:
        entries += withdraw(model.objects.filter(character__in=departed, waiting=True).select_related("entry"), by)
    return entries


def reopen(closed_by: Collection[Entry]) -> list[Entry]:
    """Whatever these entries closed waits again. Returns the entries of what was reopened."""
    return _set_waiting(Q(closed_by__in=closed_by, waiting=False), waiting=True)


def close_again(closed_by: Collection[Entry]) -> list[Entry]:
    """Whatever was reopened when these entries were taken back is closed once more. Returns its entries."""
    for approval in closed_by:
        if approval.kind == Kind.TRAINING and approval.data:
            # The request may have had another answer since, which has been taken back in its turn.
            request = StoredClosing.model_validate(approval.data).closes
            waiting = TrainingRequest.objects.filter(campaign=approval.campaign_id, entry__uid=request, waiting=True)
            waiting.update(closed_by=approval)
    return _set_waiting(Q(closed_by__in=closed_by, waiting=True), waiting=False)


def _set_waiting(which: Q, *, waiting: bool) -> list[Entry]:
    entries = []
    for model in PENDING_MODELS:
        for row in model.objects.filter(which).select_related("entry"):
            model.objects.filter(pk=row.pk).update(waiting=waiting)
            if model is CalledCheck:
                Entry.objects.filter(pk=row.entry_id).update(voided_by=None if waiting else row.closed_by_id)
            entries.append(row.entry)
    return entries
