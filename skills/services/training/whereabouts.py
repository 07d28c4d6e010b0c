"""Journeys, deaths, retirements and returns. Each can be backdated, and courses follow."""

from collections.abc import Sequence

from campaign import limits
from campaign.errors import Refusal
from campaign.journal.sentences import SentencePart, date_of
from campaign.models import Member
from skills.models import Kind
from skills.rules import EventKind, Sheet, past_day
from skills.services.writing.changes import Change, changing_campaign

VERBS = {
    EventKind.AWAY: "is away",
    EventKind.NEW_RETURN: "is now away",
    EventKind.BACK: "is back",
    EventKind.DEAD: "is dead",
    EventKind.RETIRED: "retires",
    EventKind.RAISED: "is in play again",
}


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
        day = past_day(day, change.today)
        reason = limits.clean_line(reason, "reason", limits.NOTE)
        if until is not None and status != EventKind.AWAY:
            raise Refusal("Only someone who is away has a day to be back on.", "until")
        if until is not None and not day < until <= limits.LAST_DAY:
            leaving = change.campaign.almanac.date(day).text
            raise Refusal(f"They must come back after {leaving}, when they leave.", "until")
        for sheet in map(change.roster.sheet, dict.fromkeys(characters)):
            _must_make_sense(change, sheet, status, day)
            already_away = status == EventKind.AWAY and status in _statuses(change, sheet, day)
            kind = EventKind.NEW_RETURN if already_away else status
            says: list[SentencePart] = [f"{sheet.name} {VERBS[kind]}", f" ({reason})" if reason else ""]
            if day != change.today:
                says += [" from ", date_of(day)]
            if until is not None:
                says += [" until ", date_of(until)]
            entry = change.write_about(sheet, Kind.ABSENCE, *says, ".")
            change.record_event(entry, sheet, kind, day, until=until, reason=reason)
    return " ".join(change.news)


def _statuses(change: Change, sheet: Sheet, day: int) -> set[EventKind]:
    return {period.kind for period in change.party.absences(sheet.id) if period.covers(day)}


def _must_make_sense(change: Change, sheet: Sheet, status: EventKind, day: int) -> None:
    was = _statuses(change, sheet, day)
    if status == EventKind.BACK and EventKind.AWAY not in was:
        raise Refusal(f"{sheet.name} is not away on that day.", "day")
    if status == EventKind.RAISED and was.isdisjoint({EventKind.DEAD, EventKind.RETIRED}):
        raise Refusal(f"{sheet.name} is neither dead nor retired on that day.", "day")
    if status != EventKind.AWAY and status in was:
        raise Refusal(f"{sheet.name} is already {status} on that day.", "day")
