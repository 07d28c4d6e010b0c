"""Rolling checks."""

from dataclasses import dataclass, replace
from datetime import timedelta

from django.utils import timezone

from campaign import limits
from campaign.errors import Forbidden, Refusal
from campaign.models import Entry, Member
from skills.models import AskedCheck, Kind
from skills.rules import (
    CheckRequest,
    Entrant,
    Faces,
    PreparedCheck,
    Roll,
    Roster,
    Thrower,
    Visibility,
    decide_visibility,
    fair_face,
    prepare_checks,
    visibility_of,
    with_opponents_thrown,
)
from skills.selectors.expedition import clock_of
from skills.selectors.parties import must_play, roster_of
from skills.selectors.secrecy.rolls import throw_columns
from skills.services.checks import asked_checks
from skills.services.writing.changes import Change, changing_log_only

PLAYER_ROLLS_A_MINUTE = 120


class TooFast(Refusal):
    status = 429


@dataclass(frozen=True)
class Occasion:
    """How a roll came about. An answer joins the batch of its `call`."""

    by_player: bool = False
    call: str = ""
    referees_only: bool = False
    rematch_of: str = ""


def preview_check(*, member: Member, request: CheckRequest) -> list[list[PreparedCheck]]:
    """The checks that this request would roll, for their odds. Nothing is rolled."""
    roster = roster_of(member)
    return prepare_checks(roster, _permitted(member, roster, request))


def resolve_check(*, member: Member, request: CheckRequest, thrower: Thrower = fair_face) -> list[Entry]:
    with changing_log_only(member) as change:
        decided = _permitted(member, change.roster, request)
        if not member.is_referee:
            _limit_rate(member, rolls=len(decided.attempts) * max(len(decided.opponents), 1))
        entries = throw_and_log(change, change.roster, decided, Occasion(by_player=not member.is_referee), thrower)
        asked_checks.remember(change, decided, AskedCheck.Manner.ROLLED)
        return entries


def _permitted(member: Member, roster: Roster, request: CheckRequest) -> CheckRequest:
    """The request with its visibility decided, if this seat may roll it."""
    decided = decide_visibility(roster, request)
    if member.is_referee:
        return decided
    for attempt in request.attempts:
        must_play(member, roster.sheet(attempt.entrant.character), "roll")
        if attempt.bonus is not None:
            raise Forbidden("Only a referee can lower a bonus.", "bonus")
        if attempt.entrant.faces is not None and decided.visibility == Visibility.BLIND:
            raise Forbidden("A blind roll is made by the server, so that you do not see it.", "faces")
    if request.visibility == Visibility.SECRET or request.hide_target:
        raise Forbidden("Only a referee can roll in secret or hide a target.", "visibility")
    if any(opponent.faces is not None for opponent in request.opponents):
        raise Forbidden("Only a referee can type an opponent’s dice.", "opponent")
    return decided


def _limit_rate(member: Member, rolls: int) -> None:
    """Each character's roll against each opponent counts as one."""
    limit = f"A player can roll {PLAYER_ROLLS_A_MINUTE} times a minute"
    room_for_earlier = PLAYER_ROLLS_A_MINUTE - rolls
    if room_for_earlier < 0:
        raise Refusal(f"{limit}, and this check is {rolls:,} rolls. Choose fewer characters or opponents.")
    newest_first = Entry.objects.filter(actor=member, kind=Kind.ROLL).order_by("-pk").values_list("written", flat=True)
    one_too_many = newest_first[room_for_earlier : room_for_earlier + 1].first()
    if one_too_many and one_too_many > timezone.now() - timedelta(minutes=1):
        raise TooFast(f"{limit}. Wait a moment.")


def throw_and_log(
    change: Change, roster: Roster, decided: CheckRequest, occasion: Occasion, thrower: Thrower
) -> list[Entry]:
    """Throws the dice for a request whose visibility has been decided, and writes an entry for each check."""
    request = with_opponents_thrown(roster, decided, thrower)
    turn = clock_of(change.campaign).turn
    entries = []
    for attempt, checks in zip(request.attempts, prepare_checks(roster, request), strict=True):
        rolls = _rolls_of_one_character(roster, request, attempt.entrant, checks, occasion, thrower)
        rolls = [replace(roll, turn=turn) for roll in rolls]
        for columns in throw_columns(rolls, referees_only=occasion.referees_only):
            entries.append(change.journal.write(Kind.ROLL, batch=occasion.call or change.journal.batch, **columns))
    return entries


def _rolls_of_one_character(
    roster: Roster,
    request: CheckRequest,
    entrant: Entrant,
    checks: list[PreparedCheck],
    occasion: Occasion,
    thrower: Thrower,
) -> list[Roll]:
    """One throw stands against each opponent."""
    faces = _faces(checks[0], thrower)

    def roll(prepared: PreparedCheck, *opponent: Entrant) -> Roll:
        return Roll(
            check=prepared.check,
            faces=faces,
            their_faces=prepared.their_faces or (),
            outcome=prepared.check.outcome(faces, prepared.their_faces or ()),
            visibility=visibility_of(request, entrant, *opponent),
            hide_target=request.hide_target,
            note=limits.clean_line(request.note, "note", limits.NOTE),
            name=request.name,
            rematch_of=occasion.rematch_of,
            typed=prepared.faces is not None or (prepared.their_dice_are_real and not request.hide_target),
            called=bool(occasion.call),
            by_player=occasion.by_player,
            in_training=roster.sheets[entrant.character].status == "training",
        )

    if not request.opponents:
        return [roll(checks[0])]
    contests = [roll(each, opponent) for each, opponent in zip(checks, request.opponents, strict=True)]
    if occasion.call and request.is_against_the_hidden and visibility_of(request, entrant) != Visibility.SECRET:
        # The player was asked, so must see a roll: their own side, as if it had been called with no opponent.
        own_side = roll(PreparedCheck(checks[0].check.side.own_check, checks[0].faces))
        return [replace(own_side, note="", name=""), *contests]
    return contests


def _faces(prepared: PreparedCheck, thrower: Thrower) -> Faces:
    if prepared.faces is not None:
        return prepared.faces
    return prepared.check.dice.throw(thrower) if prepared.check.dice else ()
