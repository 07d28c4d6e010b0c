"""Rolling checks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from django.utils import timezone

from campaign import limits
from campaign.errors import Forbidden, Refusal
from campaign.models import Audience, Entry, Member
from skills.models import Kind
from skills.models.kinds import ROLL_DATA, stored
from skills.reading.parties import own_sheet, roster_of
from skills.rules.basics import key_of
from skills.rules.checks import Check
from skills.rules.dice import Dice, Faces, Thrower, fair_face
from skills.rules.requests import checks_for
from skills.rules.rolls import Entrant, Request, Roll, Visibility
from skills.rules.sheets import Roster
from skills.services.changes import Change, logging

PLAYER_ROLLS_A_MINUTE = 120
AUDIENCES = {
    Visibility.PUBLIC: Audience.TABLE,
    Visibility.PRIVATE: Audience.OWN,
    Visibility.BLIND: Audience.OWN,
    Visibility.SECRET: Audience.REFEREES,
}


class TooFast(Refusal):
    status = 429


@dataclass(frozen=True)
class Occasion:
    """What a roll answers. A called check joins its call's `batch`, and meets the throws of any `earlier` answer."""

    by_player: bool = False
    called: bool = False
    batch: str = ""
    earlier: tuple[Roll, ...] = ()


def foresee(*, member: Member, request: Request) -> list[list[Check]]:
    """The checks that this request would roll, for their odds. Real dice are checked, and nothing is rolled."""
    roster = roster_of(member)
    _permit(member, roster, request)
    checks = checks_for(roster, request)
    _throw(request, checks, lambda sides: 1)
    return checks


def roll(*, member: Member, request: Request, thrower: Thrower = fair_face) -> list[Entry]:
    with logging(member) as change:
        _permit(member, change.roster, request)
        if not member.is_referee:
            _pace(member)
        return record(change, change.roster, request, Occasion(by_player=not member.is_referee), thrower)


def repeat(*, member: Member, characters: Sequence[str] = (), thrower: Thrower = fair_face) -> list[Entry]:
    """Rolls this seat's last check afresh, for the same characters or for others."""
    own = Entry.objects.filter(actor=member).order_by("-pk")
    if not (last := own.filter(kind=Kind.ROLL).first()):
        raise Refusal("You have not rolled a check yet, so there is none to repeat.")
    batch = Entry.objects.filter(campaign=member.campaign_id, batch=last.batch, kind=Kind.ROLL).order_by("pk")
    if ROLL_DATA.validate_python(last.data).called and not member.is_referee:
        raise Forbidden("Your last check was called by the referee, and is answered only once.")
    request = request_of(roster_of(member), list(batch))
    if characters:
        known = {attempt.entrant.character: attempt for attempt in request.attempts}
        model = replace(request.attempts[0], bonus=None)
        others = (known.get(id) or replace(model, entrant=replace(model.entrant, character=id)) for id in characters)
        request = replace(request, attempts=tuple(others))
    return roll(member=member, request=request, thrower=thrower)


def request_of(roster: Roster, entries: Sequence[Entry]) -> Request:
    """What was asked for these rolls of one batch, as closed as the most closed of them."""
    rolls, attempts = [ROLL_DATA.validate_python(entry.data) for entry in entries], {}
    for entry, made in zip(entries, rolls, strict=True):
        # The topic follows a renamed skill, while the roll keeps the name it had.
        skill, attempt = roster.skill_named(entry.topic), made.attempt
        attempts[entry.subject] = (
            replace(attempt, entrant=replace(attempt.entrant, skill=skill.name)) if skill.id else attempt
        )
    first = [each.check for each in rolls if each.check.side.character == rolls[0].check.side.character]
    opponents = tuple(Entrant.of(check.opponent) for check in first if check.opponent)
    visibility = max((each.visibility for each in rolls), key=list(Visibility).index)
    return Request(tuple(attempts.values()), opponents, visibility, any(each.hide_target for each in rolls))


def _permit(member: Member, roster: Roster, request: Request) -> None:
    if member.is_referee:
        return
    for attempt in request.attempts:
        own_sheet(member, attempt.entrant.character, "roll", roster)
        if attempt.bonus is not None:
            raise Forbidden("Only a referee can lower a bonus.", "bonus")
        if attempt.entrant.faces is not None and request.visibility == Visibility.BLIND:
            raise Forbidden("A blind roll is made by the server, so that you do not see it.", "faces")
    if request.visibility == Visibility.SECRET or request.hide_target:
        raise Forbidden("Only a referee can roll in secret or hide a target.", "visibility")
    if any(opponent.faces is not None for opponent in request.opponents):
        raise Forbidden("Only a referee can type an opponent’s dice.", "opponent")


def _pace(member: Member) -> None:
    written = Entry.objects.filter(actor=member).order_by("-pk").values_list("written", flat=True)
    limit = written[PLAYER_ROLLS_A_MINUTE - 1 : PLAYER_ROLLS_A_MINUTE]
    if any(time > timezone.now() - timedelta(minutes=1) for time in limit):
        raise TooFast(f"A player can roll {PLAYER_ROLLS_A_MINUTE} times a minute. Wait a moment.")


def _throw(request: Request, checks: list[list[Check]], thrower: Thrower) -> tuple[list[Faces], list[Faces]]:
    """The faces of each attempt, and of each opponent."""

    def faces(dice: Dice | None, entrant: Entrant, field: str) -> Faces:
        if dice is None:
            if entrant.faces:
                raise Refusal("This check needs no roll, so it takes no dice.", field)
            return ()
        return dice.throw(thrower) if entrant.faces is None else dice.accept(entrant.faces, field)

    ours = [faces(own[0].dice, each.entrant, "faces") for each, own in zip(request.attempts, checks, strict=True)]
    foes = (check.opponent for check in checks[0] if check.opponent)
    return ours, [faces(foe.dice, each, "opponent") for each, foe in zip(request.opponents, foes, strict=True)]


def record(change: Change, roster: Roster, request: Request, occasion: Occasion, thrower: Thrower) -> list[Entry]:
    """Throws the dice and writes an entry for each check. One that involves a hidden character is secret."""
    checks, note = checks_for(roster, request), limits.line(request.note, "note", limits.NOTE)
    ours, theirs = _throw(request, checks, thrower)
    if [each.check.opponent for each in occasion.earlier] == [check.opponent for check in checks[0]]:
        theirs = [each.their_faces for each in occasion.earlier]

    def hidden(check: Check) -> bool:
        return any(roster.characters[id].hidden for id in check.characters)

    entries = []
    for attempt, own, faces in zip(request.attempts, checks, ours, strict=True):
        meetings = list(zip(own, theirs or [()], request.opponents or [Entrant()], strict=True))
        if occasion.called and not hidden(alone := Check(own[0].side)) and all(map(hidden, own)):
            # The player was asked, so must see a roll: their own side, as if it had been called for a total.
            meetings.insert(0, (alone, (), Entrant()))
        for check, their_faces, opponent in meetings:
            made = Roll(
                check=check,
                faces=faces,
                their_faces=their_faces,
                outcome=check.verdict(sum(faces), sum(their_faces)),
                visibility=Visibility.SECRET if hidden(check) else request.visibility,
                hide_target=request.hide_target,
                note=note,
                typed=attempt.entrant.faces is not None or opponent.faces is not None,
                called=occasion.called,
                by_player=occasion.by_player,
                in_training=roster.sheets[check.side.character].status == "training",
            )
            entries.append(change.pen.write(Kind.ROLL, batch=occasion.batch or change.pen.batch, **columns(made)))
    return entries


def columns(made: Roll) -> dict[str, object]:
    """An entry's columns for a roll. An opponent whom the player may not know of is not among them."""
    side, opponent = made.check.side, made.check.opponent
    named = made.visibility != Visibility.BLIND and not made.hide_target
    return {
        "audience": AUDIENCES[made.visibility],
        "subject": side.character,
        "other": opponent.character if opponent and named else "",
        "topic": key_of(side.skill),
        "data": stored(made),
    }
