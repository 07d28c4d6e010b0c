"""Checks that the referee calls for, and their answers."""

from dataclasses import replace

from campaign import limits
from campaign.errors import Forbidden, Refusal
from campaign.models import Audience, Entry, Member
from skills.models import Kind
from skills.models.kinds import CALL_DATA, ROLL_DATA, stored
from skills.reading import parties
from skills.reading.visibility import find, visible
from skills.rules.basics import key_of
from skills.rules.dice import Faces, Thrower, fair_face
from skills.rules.requests import checks_for
from skills.rules.rolls import Request, Visibility
from skills.services import rolls
from skills.services.changes import Change, logging


def call(*, member: Member, request: Request) -> list[Entry]:
    """Asks each character for their own roll."""
    member.must_referee("call for a check")
    if request.visibility == Visibility.SECRET:
        raise Refusal("A player who is asked to roll knows of it. Call it blind, or roll it in secret.", "visibility")
    if any(attempt.entrant.faces is not None for attempt in request.attempts):
        raise Refusal("The dice of a called check come with its answer. Leave them blank.", "faces")
    request = replace(request, note=limits.line(request.note, "note", limits.NOTE))
    with logging(member) as change:
        entries = []
        for attempt, checks in zip(request.attempts, checks_for(change.roster, request), strict=True):
            for opponent, check in zip(request.opponents, checks, strict=False):
                if check.opponent and opponent.faces is not None:
                    check.opponent.dice.accept(opponent.faces, "opponent")
            side = checks[0].side
            hidden = change.roster.characters[side.character].hidden
            entry = change.pen.write(
                Kind.CALL,
                f"{side.name} is asked for {side.skill}.",
                audience=Audience.REFEREES if hidden else rolls.AUDIENCES[request.visibility],
                subject=side.character,
                topic=key_of(side.skill),
                data=stored(replace(request, attempts=(attempt,))),
                waiting=True,
            )
            entries.append(entry)
        return entries


def answer(*, member: Member, call: str, faces: Faces | None = None, thrower: Thrower = fair_face) -> list[Entry]:
    """Rolls one character's part exactly as it was called. Some of the entries may be secrets."""
    with logging(member) as change:
        entry = find(member, call, Kind.CALL)
        change.own(entry.subject, "answer")
        if not entry.waiting:
            raise Refusal("That call has been answered or withdrawn already.")
        return _answer(change, entry, faces, thrower)


def roll_the_rest(*, member: Member, batch: str, thrower: Thrower = fair_face) -> list[Entry]:
    member.must_referee("roll for the rest")
    with logging(member) as change:
        return [made for entry in _unanswered(member, batch) for made in _answer(change, entry, None, thrower)]


def withdraw(*, member: Member, batch: str) -> None:
    member.must_referee("withdraw a call")
    with logging(member) as change:
        entries = _unanswered(member, batch)
        change.void(entries, by=change.pen.write(Kind.CORRECTION, "A call is withdrawn.", audience=Audience.REFEREES))
        Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(waiting=False)


def _unanswered(member: Member, batch: str) -> list[Entry]:
    if not (entries := list(visible(member).filter(kind=Kind.CALL, batch=batch, waiting=True).order_by("pk"))):
        raise Refusal("Nobody has that call left to answer.")
    return entries


def _answer(change: Change, entry: Entry, faces: Faces | None, thrower: Thrower) -> list[Entry]:
    request = CALL_DATA.validate_python(entry.data)
    if faces is not None and request.visibility == Visibility.BLIND and not change.member.is_referee:
        raise Forbidden("A blind roll is made by the server, so that you do not see it.", "faces")
    attempt = request.attempts[0]
    request = replace(request, attempts=(replace(attempt, entrant=replace(attempt.entrant, faces=faces)),))
    Entry.objects.filter(pk=entry.pk).update(waiting=False)
    answers = Entry.objects.filter(campaign=change.campaign, batch=entry.batch, kind=Kind.ROLL).order_by("pk")
    made = [ROLL_DATA.validate_python(each.data) for each in answers] if request.opponents else []
    earlier = tuple(each for each in made if each.check.opponent)[: len(request.opponents)]
    occasion = rolls.Occasion(by_player=True, called=True, batch=entry.batch, earlier=earlier)
    return rolls.record(change, parties.roster_for(change.campaign, True), request, occasion, thrower)
