"""Rolling checks."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from campaign import limits
from campaign.errors import Forbidden, Refusal
from campaign.models import Entry, Member
from skills.models import AskedCheck, Kind
from skills.rules import (
    Check,
    CheckRequest,
    Faces,
    PreparedCheck,
    Roll,
    Roster,
    Thrower,
    Visibility,
    fair_face,
    prepare_checks,
    with_opponents_thrown,
)
from skills.selectors.parties import own_sheet, roster_of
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


def preview_check(*, member: Member, request: CheckRequest) -> list[list[PreparedCheck]]:
    """The checks that this request would roll, for their odds. Nothing is rolled."""
    roster = roster_of(member)
    _must_be_permitted(member, roster, request)
    return prepare_checks(roster, request)


def resolve_check(*, member: Member, request: CheckRequest, thrower: Thrower = fair_face) -> list[Entry]:
    with changing_log_only(member) as change:
        _must_be_permitted(member, change.roster, request)
        if not member.is_referee:
            _limit_rate(member)
        entries = throw_and_log(change, change.roster, request, Occasion(by_player=not member.is_referee), thrower)
        asked_checks.remember(change, request, AskedCheck.Manner.ROLLED)
        return entries


def _must_be_permitted(member: Member, roster: Roster, request: CheckRequest) -> None:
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


def _limit_rate(member: Member) -> None:
    written = Entry.objects.filter(actor=member).order_by("-pk").values_list("written", flat=True)
    oldest_that_counts = written[PLAYER_ROLLS_A_MINUTE - 1 : PLAYER_ROLLS_A_MINUTE].first()
    if oldest_that_counts and oldest_that_counts > timezone.now() - timedelta(minutes=1):
        raise TooFast(f"A player can roll {PLAYER_ROLLS_A_MINUTE} times a minute. Wait a moment.")


def throw_and_log(
    change: Change, roster: Roster, request: CheckRequest, occasion: Occasion, thrower: Thrower
) -> list[Entry]:
    """Throws the dice, and writes an entry for each check."""
    request = with_opponents_thrown(roster, request, thrower)
    entries = []
    for checks in prepare_checks(roster, request):
        rolls = _rolls_of_one_character(roster, request, checks, occasion, thrower)
        for columns in throw_columns(rolls, referees_only=occasion.referees_only):
            entries.append(change.journal.write(Kind.ROLL, batch=occasion.call or change.journal.batch, **columns))
    return entries


def _rolls_of_one_character(
    roster: Roster, request: CheckRequest, checks: list[PreparedCheck], occasion: Occasion, thrower: Thrower
) -> list[Roll]:
    """One throw stands against each opponent. A roll that involves a hidden character is secret."""

    def is_secret(check: Check) -> bool:
        return any(roster.characters[id].hidden for id in check.characters)

    first = checks[0]
    faces = _faces(first, thrower)
    alone = PreparedCheck(Check(first.check.side), first.faces)
    if occasion.call and not is_secret(alone.check) and all(is_secret(each.check) for each in checks):
        # The player was asked, so must see a roll: their own side, as if it had been called for a total.
        checks = [alone, *checks]
    return [
        Roll(
            check=each.check,
            faces=faces,
            their_faces=each.their_faces or (),
            outcome=each.check.outcome(faces, each.their_faces or ()),
            visibility=Visibility.SECRET if is_secret(each.check) else request.visibility,
            hide_target=request.hide_target,
            note=limits.clean_line(request.note, "note", limits.NOTE),
            typed=each.faces is not None or (each.their_dice_are_real and not request.hide_target),
            called=bool(occasion.call),
            by_player=occasion.by_player,
            in_training=roster.sheets[each.check.side.character].status == "training",
        )
        for each in checks
    ]


def _faces(prepared: PreparedCheck, thrower: Thrower) -> Faces:
    if prepared.faces is not None:
        return prepared.faces
    return prepared.check.dice.throw(thrower) if prepared.check.dice else ()
