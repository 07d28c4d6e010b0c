"""Making the referee's own rolls, which belong to no character."""

from dataclasses import replace

from campaign.models import Entry, Member
from skills.models import Kind, SavedRoll
from skills.rules import (
    Faces,
    RefereeRollRequest,
    Thrower,
    Visibility,
    decide_referee_roll,
    fair_face,
    read_referee_roll,
    throw_chain,
)
from skills.selectors.catalogue import find_row
from skills.selectors.expedition import clock_of, route_of
from skills.selectors.secrecy.rolls import roll_columns
from skills.services.checks import asked_checks
from skills.services.writing.changes import changing_log_only

ROLL_FOR_NOBODY = "make a roll that belongs to no character"


def roll_for_referee(*, member: Member, request: RefereeRollRequest, thrower: Thrower = fair_face) -> list[Entry]:
    """Returns its entry, and then those of any rolls that follow from it."""
    member.require_referee(ROLL_FOR_NOBODY)
    request = request.tidied()
    with changing_log_only(member) as change:
        request = decide_referee_roll(change.roster, request)
        saved = route_of(change.campaign).saved_rolls if request.then else {}
        turn = clock_of(change.campaign).turn
        rolls = [replace(roll, turn=turn) for roll in throw_chain(change.roster, request, saved, thrower)]
        asked_checks.remember_referee_roll(change, request)
        return [change.journal.write(Kind.REFEREE_ROLL, **roll_columns(roll)) for roll in rolls]


def roll_saved(
    *,
    member: Member,
    saved: str,
    character: str = "",
    modifier: int = 0,
    faces: Faces | None = None,
    note: str = "",
    in_secret: bool = False,
    thrower: Thrower = fair_face,
) -> list[Entry]:
    """`saved` is the id of a row in the referee's list. `character` counts only if that row names an ability.

    If the party's place makes a roll of the same name, what follows from that follows from this.
    """
    member.require_referee(ROLL_FOR_NOBODY)
    usual = read_referee_roll(find_row(member, SavedRoll, saved).rule)
    visibility = Visibility.SECRET if in_secret else usual.visibility
    request = replace(usual, modifier=modifier, character=character, visibility=visibility, faces=faces, note=note)
    then = dict.fromkeys((*usual.then, *route_of(member.campaign).what_follows_here(usual.name)))
    return roll_for_referee(member=member, request=replace(request, then=tuple(then)), thrower=thrower)
