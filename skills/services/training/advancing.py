"""Moving the date."""

from collections.abc import Callable, Iterator

from django.db.models import Q, QuerySet

from campaign import limits
from campaign.errors import Refusal
from campaign.journal.sentences import date_of
from campaign.models import Campaign, Entry, Member
from campaign.wording import and_list, as_sentence, counted
from skills.models import FACT_MODELS, Kind
from skills.models.entry_data import StoredMove
from skills.models.kinds import ROLLS, STEPS
from skills.selectors.expedition import clock_of
from skills.selectors.loading import load_party
from skills.selectors.notes import Note, note_of, notes_between
from skills.selectors.parties import party_of
from skills.selectors.secrecy.entries import find_entry
from skills.services.writing.changes import Change, locked_change

# The news of a move is one short notice, and the table lists the notes as well.
MOST_NOTES_TOLD = 2


def destination(campaign: Campaign, days: int) -> int:
    if days == 0:
        raise Refusal("That is today already. Give a number of days other than 0.", "days")
    if campaign.day + days < 0:
        raise Refusal(f"The campaign is {counted(campaign.day, 'day')} old, and cannot go back past its start.", "days")
    if campaign.day + days > limits.LAST_DAY:
        raise Refusal(f"A campaign can last {limits.LAST_DAY:,} days.", "days")
    return campaign.day + days


def facts_after(campaign: Campaign, day: int) -> QuerySet[Entry]:
    """A note counts from its own day or the day of its writing, whichever is earlier, as plans are made ahead."""
    notes = Entry.objects.filter(campaign=campaign, kind=Kind.NOTE, day__gt=day, data__day__gt=day)
    later = Q(pk__in=notes.values("pk"))
    expeditions = Entry.objects.filter(campaign=campaign, kind__in=(Kind.PLACE, Kind.TURN, Kind.TIMER), day__gt=day)
    # A day's journey bears the day on which it set out, and ends on the next.
    journeys = Entry.objects.filter(campaign=campaign, kind=Kind.TRAVEL, day__gte=day)
    later |= Q(pk__in=expeditions.values("pk")) | Q(pk__in=journeys.values("pk"))
    # Other rolls stand through a rewind, but those of a step go with it.
    steps = Entry.objects.filter(campaign=campaign, kind__in=STEPS, day__gte=day, voided_by=None)
    batches = steps.exclude(kind=Kind.TURN, day=day).values("batch")
    rolls = Entry.objects.filter(campaign=campaign, kind__in=ROLLS, day__gte=day, batch__in=batches)
    later |= Q(pk__in=rolls.values("pk"))
    for model in FACT_MODELS:
        later |= Q(pk__in=model.objects.filter(campaign=campaign, day__gt=day).values("entry"))
    return Entry.objects.filter(later, voided_by=None).order_by("pk").defer("written")


def days_to_next_completion(*, member: Member) -> int | None:
    member.require_referee("look ahead")
    today = member.campaign.day
    party = party_of(member.campaign)
    days = [*(gain.day for gain in party.gains), *party.project_ends.values()]
    return min((day - today for day in days if day > today), default=None)


def advance_training(*, member: Member, days: int, from_day: int | None = None) -> str:
    """Going back voids every fact dated after the new today. Returns the notes reached, and who gained or lost what.

    With `from_day`, the move is refused unless that is still today.
    """
    member.require_referee("move time")
    with locked_change(member) as change:
        if from_day not in (None, change.today):
            raise Refusal(f"The date has moved since, and is now {change.campaign.today.text}. Look again.")
        return " ".join(move_the_date(change, days))


def move_the_date(change: Change, days: int, on_the_way: Callable[[], None] = lambda: None) -> list[str]:
    """`on_the_way` writes whatever else the days bring. Returns the sentences that tell of the move."""
    day = destination(change.campaign, days)
    timers = [timer.name for timer in clock_of(change.campaign).timers]
    move = StoredMove(from_day=change.today, to_day=day)
    entry = change.journal.write(Kind.TIME, f"{_move_in_words(days)}, to ", date_of(day), ".", data=move.as_json())
    on_the_way()
    change.campaign.day = day

    if days > 0:
        # No fact has changed, and the party already knows the day on which each course and project ends.
        change.announce_gains(change.party)
        change.withdraw_for_the_departed(change.party)
        change.publish_date()
    else:
        change.void(list(facts_after(change.campaign, day)), by=entry)
        rewound = load_party(change.campaign)
        change.announce_gains(rewound)
        change.withdraw_for_the_departed(rewound)
        change.publish(rewound)

    reached = notes_between(change.member, range(change.today + 1, day + 1))
    ended = [f"That is the end of {and_list(timers)}."] if timers else []
    return [*_notes_in_words(change.campaign, reached), *ended, *change.news]


def advance_to_note(*, member: Member, note: str, from_day: int) -> str:
    """Moves on to the day of a note that lies ahead."""
    member.require_referee("move time")
    entry = find_entry(member, note, Kind.NOTE)
    days = note_of(entry).day - from_day
    if entry.voided_by_id or days <= 0:
        raise Refusal("That note is void, or does not lie ahead. Look again.")
    return advance_training(member=member, days=days, from_day=from_day)


def _notes_in_words(campaign: Campaign, notes: list[Note]) -> Iterator[str]:
    for note in notes[:MOST_NOTES_TOLD]:
        when = "today" if note.day == campaign.day else campaign.almanac.date(note.day).text
        yield f"{'Secret note' if note.secret else 'Note'} for {when}: {as_sentence(note.text)}"
    if len(notes) > MOST_NOTES_TOLD:
        yield f"The calendar has {counted(len(notes) - MOST_NOTES_TOLD, 'more note')} for these days."


def _move_in_words(days: int) -> str:
    if days < 0:
        return f"Time is wound back {counted(-days, 'day')}"
    return f"{counted(days, 'day')} {'passes' if days == 1 else 'pass'}"
