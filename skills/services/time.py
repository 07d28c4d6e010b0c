"""Moving the date, and taking things back."""

from dataclasses import dataclass

from django.db.models import Q

from campaign import limits
from campaign.errors import Refusal
from campaign.journal import on
from campaign.models import Audience, Campaign, Entry, Member
from skills.models import FACT_MODELS, Character, Event, Kind
from skills.models.kinds import UNDOABLE, VOIDABLE
from skills.reading.lines import Line
from skills.reading.log import lines_of
from skills.reading.parties import party_of
from skills.reading.visibility import find
from skills.rules.basics import count
from skills.services import gains
from skills.services.changes import changing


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
        raise Refusal(f"The campaign is {count(campaign.day, 'day')} old, and cannot go back past its start.", "days")
    if campaign.day + days > limits.LAST_DAY:
        raise Refusal(f"A campaign can last {limits.LAST_DAY:,} days.", "days")
    return campaign.day + days


def _facts_after(campaign: Campaign, day: int) -> list[Entry]:
    later = Q()
    for model in FACT_MODELS:
        later |= Q(pk__in=model.objects.filter(campaign=campaign, day__gt=day).values("entry"))
    return list(Entry.objects.filter(later, voided_by=None).order_by("pk"))


def days_to_next_rank(*, member: Member) -> int | None:
    member.must_referee("look ahead")
    today = member.campaign.day
    return next((gain.day - today for gain in party_of(member.campaign).gains if gain.day > today), None)


def foresee(*, member: Member, days: int) -> Outlook:
    member.must_referee("move time")
    campaign, party = member.campaign, party_of(member.campaign)
    day = _destination(campaign, days)
    first, last = sorted((campaign.day, day))
    ranks = [(gain.day, gains.words(party, gain)) for gain in party.gains if first < gain.day <= last]
    return Outlook(day, ranks, lines_of(member, _facts_after(campaign, day)) if days < 0 else [])


def move(*, member: Member, days: int, from_day: int | None = None) -> str:
    """Going back voids every fact dated after the new today. Returns who gained or lost what.

    With `from_day`, the move is refused unless that is still today.
    """
    member.must_referee("move time")
    with changing(member) as change:
        if from_day not in (None, change.today):
            raise Refusal(f"The date has moved since, and is now {change.campaign.today.text}. Look again.")
        day = _destination(change.campaign, days)
        passing = f"{count(days, 'day')} {'passes' if days == 1 else 'pass'}"
        says = f"{passing}, to " if days > 0 else f"Time is wound back {count(-days, 'day')}, to "
        entry = change.pen.write(Kind.TIME, says, on(day), ".", data={"from": change.today, "to": day})
        if days < 0:
            change.void(_facts_after(change.campaign, day), by=entry)
        change.campaign.day = day
    return " ".join(change.news)


def last_change(*, member: Member) -> list[Entry]:
    """The entries that an undo would take back, oldest first."""
    member.must_referee("undo")
    standing = Entry.objects.filter(campaign=member.campaign_id, kind__in=UNDOABLE, voided_by=None)
    last = standing.order_by("-pk").first()
    return list(standing.filter(batch=last.batch).order_by("pk")) if last else []


def undo(*, member: Member, expected: str = "") -> str:
    """Takes back the latest change to time, training, ranks or gold, if it is still the entry `expected`."""
    with changing(member) as change:
        if not (entries := last_change(member=member)):
            raise Refusal("There is nothing to undo.")
        first = entries[0]
        if expected not in ("", first.uid):
            raise Refusal("Something else has changed since. Look again at what would be undone.")
        if first.kind == Kind.TIME:
            change.campaign.day = first.data["from"]
        for purse in (entry for entry in entries if entry.kind == Kind.PURSE):
            Character.objects.filter(campaign=change.campaign, uid=purse.subject).update(opening_gold=purse.data["was"])
        audience = Audience.TABLE if first.kind == Kind.TIME else Audience.REFEREES
        note = change.pen.write(Kind.UNDO, "Undone: ", *first.says, audience=audience)
        change.void(list(Entry.objects.filter(voided_by__in=entries, kind__in=VOIDABLE)), by=None)
        lapses = Entry.objects.filter(campaign=change.campaign, batch=first.batch, kind=Kind.LAPSE)
        change.void([*entries, *lapses], by=note)
    return " ".join(change.news)


def void(*, member: Member, entry: str) -> str:
    """Voids one course, grant, payment or absence. A course takes its fee and its pauses with it."""
    member.must_referee("void an entry")
    with changing(member, guarded=True) as change:
        found = find(member, entry)
        if found.kind not in VOIDABLE or found.voided_by_id:
            raise Refusal("Only a course, a rank, a payment or an absence that still stands can be voided.")
        parts = Entry.objects.filter(pk__in=Event.objects.filter(course__entry=found).values("entry"), voided_by=None)
        note = change.pen.write(Kind.VOID, "Voided: ", *found.says, subject=found.subject, audience=Audience.REFEREES)
        change.void([found, *parts], by=note)
    return " ".join(change.news)
