"""Moving the date."""

from dataclasses import dataclass, replace

from django.db.models import Q

from campaign import limits
from campaign.errors import Refusal
from campaign.journal.sentences import date_of
from campaign.models import Campaign, Entry, Member
from campaign.wording import counted
from skills.models import FACT_MODELS, Kind
from skills.models.kinds import VOIDABLE
from skills.models.stored_changes import StoredMove
from skills.selectors.lines import Line
from skills.selectors.log import lines_of
from skills.selectors.parties import party_of
from skills.services.writing.changes import changing_campaign
from skills.services.writing.rehearsal import rehearsing


@dataclass(frozen=True)
class Outlook:
    """What a move would do: ranks that arrive or are lost, each with its day, and facts that would be voided."""

    day: int
    ranks: list[tuple[int, str]]
    voided: list[Line]


def _destination(campaign: Campaign, days: int) -> int:
    if days == 0:
        raise Refusal("That is today already. Give a number of days other than 0.", "days")
    if campaign.day + days < 0:
        raise Refusal(f"The campaign is {counted(campaign.day, 'day')} old, and cannot go back past its start.", "days")
    if campaign.day + days > limits.LAST_DAY:
        raise Refusal(f"A campaign can last {limits.LAST_DAY:,} days.", "days")
    return campaign.day + days


def _facts_after(campaign: Campaign, day: int) -> list[Entry]:
    """A note counts from its own day or the day of its writing, whichever is earlier, as plans are made ahead."""
    notes = Entry.objects.filter(campaign=campaign, kind=Kind.NOTE, day__gt=day, data__day__gt=day)
    later = Q(pk__in=notes.values("pk"))
    for model in FACT_MODELS:
        later |= Q(pk__in=model.objects.filter(campaign=campaign, day__gt=day).values("entry"))
    return list(Entry.objects.filter(later, voided_by=None).order_by("pk"))


def days_to_next_rank(*, member: Member) -> int | None:
    member.require_referee("look ahead")
    today = member.campaign.day
    return next((gain.day - today for gain in party_of(member.campaign).gains if gain.day > today), None)


def preview_advance(*, member: Member, days: int) -> Outlook:
    member.require_referee("move time")
    with rehearsing(member) as stand_in:
        advance_training(member=stand_in, days=days)
        entries = Entry.objects.filter(campaign=member.campaign_id).order_by("pk")
        moved = entries.filter(kind=Kind.TIME).latest("pk")
        written_or_voided = Q(batch=moved.batch) if days > 0 else Q(voided_by=moved)
        changed = lines_of(stand_in, entries.filter(written_or_voided))
    ranks = [(line.day, line.text) for line in changed if line.kind == Kind.GAIN]
    voided = [replace(line, void=False) for line in changed if line.kind in VOIDABLE]
    return Outlook(stand_in.campaign.day, sorted(ranks, key=lambda rank: rank[0]), voided)


def advance_training(*, member: Member, days: int, from_day: int | None = None) -> str:
    """Going back voids every fact dated after the new today. Returns who gained or lost what.

    With `from_day`, the move is refused unless that is still today.
    """
    member.require_referee("move time")
    with changing_campaign(member) as change:
        if from_day not in (None, change.today):
            raise Refusal(f"The date has moved since, and is now {change.campaign.today.text}. Look again.")
        day = _destination(change.campaign, days)
        move = StoredMove(from_day=change.today, to_day=day)
        entry = change.journal.write(Kind.TIME, f"{_move_in_words(days)}, to ", date_of(day), ".", data=move.as_json())
        if days < 0:
            change.void(_facts_after(change.campaign, day), by=entry)
        change.campaign.day = day
    return " ".join(change.news)


def _move_in_words(days: int) -> str:
    if days < 0:
        return f"Time is wound back {counted(-days, 'day')}"
    return f"{counted(days, 'day')} {'passes' if days == 1 else 'pass'}"
