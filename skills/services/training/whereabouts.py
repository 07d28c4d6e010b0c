"""Journeys, deaths, retirements and returns. Each can be backdated, and a journey can be booked ahead."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign import limits
from campaign.errors import Refusal
from campaign.journal.sentences import SentencePart, date_of
from campaign.models import Audience, Entry, Member
from skills.models import Event, Kind, KnownTeacher
from skills.rules import EventKind, any_day, must_have_room_to_book, past_day, stranger_key
from skills.selectors.catalogue import find_row
from skills.services.writing.changes import Change, changing_campaign

VERBS = {
    EventKind.AWAY: "is away",
    EventKind.NEW_RETURN: "is now away",
    EventKind.BACK: "is back",
    EventKind.DEAD: "is dead",
    EventKind.RETIRED: "retires",
    EventKind.RAISED: "is in play again",
}


@dataclass(frozen=True)
class Movement:
    """What befalls someone, from `day`."""

    status: EventKind
    day: int
    until: int | None
    reason: str


def record(
    *,
    member: Member,
    characters: Sequence[str],
    status: EventKind,
    day: int | None = None,
    until: int | None = None,
    reason: str = "",
) -> str:
    """`until` is the day that those sent away come back, even if they are away already. Returns any news of ranks."""
    member.require_referee("say who is away, dead or retired")
    if not characters:
        raise Refusal("Choose at least one character.", "characters")
    with changing_campaign(member, check_conflicts=True) as change:
        movement = _checked(change, status, day, until, reason)
        sheets = [change.roster.sheet(id) for id in dict.fromkeys(characters)]
        if status == EventKind.AWAY and movement.day > change.today:
            must_have_room_to_book(change.roster, [sheet.id for sheet in sheets])
        for sheet in sheets:
            kind = _kind_of_event(change, sheet.id, sheet.name, movement)
            entry = change.write_about(sheet, Kind.ABSENCE, *_in_words(change, sheet.id, sheet.name, kind, movement))
            _store(change, entry, sheet.id, kind, movement, character_id=sheet.character.pk)
    return " ".join(change.news)


def record_for_teacher(
    *, member: Member, teacher: str, status: EventKind, day: int | None = None, until: int | None = None
) -> str:
    """A teacher with no sheet leaves or comes back, in all their skills. `teacher` is the id of any of their rows."""
    member.require_referee("say that a teacher is away")
    if status not in (EventKind.AWAY, EventKind.BACK):
        raise Refusal("A teacher with no sheet is either away or back.", "status")
    with changing_campaign(member, check_conflicts=True) as change:
        name = find_row(member, KnownTeacher, teacher).name
        key = stranger_key(name)
        movement = _checked(change, status, day, until, reason="")
        is_booking = status == EventKind.AWAY and movement.day > change.today
        if is_booking and len(change.roster.absences_ahead(key)) >= limits.BOOKINGS_EACH:
            raise Refusal(f"{name} has {limits.BOOKINGS_EACH} absences booked, which is the limit.")
        kind = _kind_of_event(change, key, name, movement)
        # Players learn of it from their pupils' sheets, which say no more than they may know.
        entry = change.journal.write(
            Kind.ABSENCE, *_in_words(change, key, name, kind, movement), audience=Audience.REFEREES
        )
        _store(change, entry, key, kind, movement, teacher_name=name)
    return " ".join(change.news)


def _checked(change: Change, status: EventKind, day: int | None, until: int | None, reason: str) -> Movement:
    is_journey = status in (EventKind.AWAY, EventKind.BACK)
    day = any_day(day, change.today) if is_journey else past_day(day, change.today)
    if until is not None and status != EventKind.AWAY:
        raise Refusal("Only someone who is away has a day to be back on.", "until")
    if until is not None and not day < until <= limits.LAST_DAY:
        leaving = change.campaign.almanac.date(day).text
        raise Refusal(f"They must come back after {leaving}, when they leave.", "until")
    return Movement(status, day, until, limits.clean_line(reason, "reason", limits.NOTE))


def _kind_of_event(change: Change, who: str, name: str, movement: Movement) -> EventKind:
    """Refuses a movement that makes no sense on its day."""
    status = movement.status
    was = {period.kind for period in change.party.absences(who) if period.covers(movement.day)}
    if status == EventKind.BACK and EventKind.AWAY not in was:
        raise Refusal(f"{name} is not away on that day.", "day")
    if status == EventKind.RAISED and was.isdisjoint({EventKind.DEAD, EventKind.RETIRED}):
        raise Refusal(f"{name} is neither dead nor retired on that day.", "day")
    if status != EventKind.AWAY and status in was:
        raise Refusal(f"{name} is already {status} on that day.", "day")
    return EventKind.NEW_RETURN if status in was else status


def _in_words(change: Change, who: str, name: str, kind: EventKind, movement: Movement) -> list[SentencePart]:
    if kind == EventKind.BACK and any(each.start == movement.day for each in change.roster.absences_ahead(who)):
        return [f"{name}’s absence from ", date_of(movement.day), " is called off."]
    verb = f"will be {movement.status}" if movement.day > change.today else VERBS[kind]
    says: list[SentencePart] = [f"{name} {verb}", f" ({movement.reason})" if movement.reason else ""]
    if movement.day != change.today:
        says += [" from ", date_of(movement.day)]
    if movement.until is not None:
        says += [" until ", date_of(movement.until)]
    return [*says, "."]


def _store(change: Change, entry: Entry, who: str, kind: EventKind, movement: Movement, **columns: int | str) -> None:
    """What is booked ahead is dated today, so that only a rewind to before today voids it."""
    dated = min(movement.day, change.today)

    def store(kind: EventKind, day: int, **details: int | str | None) -> None:
        booked_for = day if day > dated else None
        Event.objects.create(
            campaign=change.campaign, entry=entry, kind=kind, day=dated, booked_for=booked_for, **details, **columns
        )

    if kind in (EventKind.BACK, EventKind.NEW_RETURN):
        for day in _later_extensions(change, who, movement.day):
            store(EventKind.BACK, day)
    store(kind, movement.day, until=movement.until, reason=movement.reason)


def _later_extensions(change: Change, who: str, day: int) -> list[int]:
    """The days from which the journey that covers this day was later extended. Each extension ends with it."""
    journey = next(each for each in change.party.absences(who) if each.kind == EventKind.AWAY and each.covers(day))
    extensions = {event.day for event in change.party.events_of(who) if event.kind == EventKind.NEW_RETURN}
    return sorted(each for each in extensions if each > day and journey.covers(each))
