"""Closes called checks and requests to train, and opens them again when what closed them is taken back."""

from collections.abc import Collection, Iterable

from campaign.models import Entry
from skills.models import PENDING_MODELS, CalledCheck, Kind, Pending, TrainingRequest
from skills.models.entry_data import StoredClosing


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


def withdraw_for(characters: list[int], by: Entry) -> list[Entry]:
    """Withdraws all that waits on these characters, who are given by their rows."""
    entries = []
    for model in PENDING_MODELS:
        entries += withdraw(model.objects.filter(character__in=characters, waiting=True).select_related("entry"), by)
    return entries


def reopen(closed_by: Collection[Entry]) -> list[Entry]:
    """Whatever these entries closed waits again. Returns the entries of what was reopened."""
    return _set_waiting(closed_by, waiting=True)


def close_again(closed_by: Collection[Entry]) -> list[Entry]:
    """Whatever was reopened when these entries were taken back is closed once more. Returns its entries."""
    approvals = {
        StoredClosing.model_validate(entry.data).closes: entry
        for entry in closed_by
        if entry.kind == Kind.TRAINING and entry.data
    }
    campaigns = {entry.campaign_id for entry in approvals.values()}
    waiting = TrainingRequest.objects.filter(campaign__in=campaigns, entry__uid__in=approvals, waiting=True)
    for pk, request in waiting.values_list("pk", "entry__uid"):
        # The request may have had another answer since, which has been taken back in its turn.
        TrainingRequest.objects.filter(pk=pk).update(closed_by=approvals[request])
    return _set_waiting(closed_by, waiting=False)


def _set_waiting(closed_by: Collection[Entry], *, waiting: bool) -> list[Entry]:
    """A rewind can void thousands of entries. Few closed anything, so the query does not name them all."""
    closers = {entry.pk for entry in closed_by}
    if not closers:
        return []
    entries = []
    for model in PENDING_MODELS:
        nearby = model.objects.filter(closed_by__gte=min(closers), closed_by__lte=max(closers), waiting=not waiting)
        rows = [pk for pk, closer in nearby.values_list("pk", "closed_by") if closer in closers]
        for row in model.objects.filter(pk__in=rows).select_related("entry"):
            model.objects.filter(pk=row.pk).update(waiting=waiting)
            if model is CalledCheck:
                Entry.objects.filter(pk=row.entry_id).update(voided_by=None if waiting else row.closed_by_id)
            entries.append(row.entry)
    return entries
