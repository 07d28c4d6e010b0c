"""What is waiting on someone: called checks, and requests to train."""

from dataclasses import dataclass, replace

from campaign.errors import Refusal
from campaign.models import Entry, Member
from skills.models import Kind
from skills.models.kinds import CALL_DATA, REQUEST_DATA
from skills.reading import recent
from skills.reading.lines import line_of
from skills.reading.parties import party_of, plays, roster_for, roster_of
from skills.rules import arithmetic
from skills.rules.basics import count
from skills.rules.enrolment import quote
from skills.rules.requests import checks_for
from skills.rules.rolls import Visibility


@dataclass(frozen=True)
class Call:
    """One character's part in a called check."""

    id: str
    batch: str
    character: str
    name: str
    skill: str
    reading: str
    odds: str
    note: str
    blind: bool


@dataclass(frozen=True)
class TrainingRequest:
    """A request to train. A referee also has its `terms`, or the `hindrance` to approving it as it stands."""

    id: str
    character: str
    text: str
    terms: str = ""
    hindrance: str = ""


def waiting(member: Member) -> tuple[list[Call], list[TrainingRequest]]:
    """A player's own, or for a referee everyone's."""
    sheets = roster_of(member).sheets
    found = recent.waiting(member)
    entries = [entry for entry in found if entry.subject in sheets and plays(member, sheets[entry.subject])]
    asks = [call_of(member, entry) for entry in entries if entry.kind == Kind.CALL]
    return asks, [training_request_of(member, entry) for entry in entries if entry.kind == Kind.REQUEST]


def call_of(member: Member, entry: Entry) -> Call:
    """A hidden opponent is left out altogether, so the call reads as one for a plain total."""
    roster, request = roster_of(member), CALL_DATA.validate_python(entry.data)
    known = tuple(each for each in request.opponents if not each.character or each.character in roster.characters)
    blind = request.visibility == Visibility.BLIND
    skill, reading, odds = request.attempts[0].entrant.skill, "", ""
    try:
        checks = checks_for(roster_for(member.campaign, True), replace(request, opponents=known))[0]
    except Refusal as refusal:
        reading = refusal.message if member.is_referee else ""
    else:
        skill = checks[0].side.skill
        if member.is_referee or not (blind or request.hide_target):
            reading = "; ".join(arithmetic.reading(check) for check in checks)
            odds = "; ".join(arithmetic.odds_in_words(check.odds()) for check in checks)
    note = "" if blind and not member.is_referee else request.note
    return Call(
        entry.uid, entry.batch, entry.subject, roster.sheet(entry.subject).name, skill, reading, odds, note, blind
    )


def training_request_of(member: Member, entry: Entry) -> TrainingRequest:
    campaign = member.campaign
    training_request = TrainingRequest(
        entry.uid, entry.subject, line_of(entry, roster_of(member), campaign.almanac).text
    )
    if not member.is_referee:
        return training_request
    try:
        progress = quote(party_of(campaign), campaign.day, REQUEST_DATA.validate_python(entry.data)).progress
    except Refusal as refusal:
        return replace(training_request, hindrance=refusal.message)
    return replace(training_request, terms=f"{progress.course.price:,} gp, {count(progress.days_needed, 'day')}")
