"""Repeating a seat's last check."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from campaign.errors import Forbidden, Refusal
from campaign.models import Entry, Member
from skills.rules import (
    Attempt,
    CheckRequest,
    Faces,
    RefereeRollRequest,
    Roster,
    Thrower,
    Visibility,
    fair_face,
    most_closed,
    repeat_for_characters,
    with_bonuses_fitted,
)
from skills.selectors.last_check import last_check
from skills.selectors.parties import roster_of
from skills.services.checks import calls, referee_rolls, resolving


@dataclass(frozen=True)
class Variation:
    """What may differ this time. A repeat is never more open than the check was when it was asked.

    `faces` are real dice for a check by one character, and `faces_by_character` those for a group.
    """

    characters: Sequence[str] = ()
    visibility: Visibility = Visibility.PUBLIC
    opens_marks: bool = False
    # The last check by a character is repeated, although the referee has made rolls of their own since.
    by_a_character: bool = False
    hide_target: bool = False
    note: str = ""
    faces: Faces | None = None
    faces_by_character: Mapping[str, Faces] = field(default_factory=dict)


def repeat_last_check(
    *, member: Member, variation: Variation, call_again: bool = False, thrower: Thrower = fair_face
) -> list[Entry]:
    """Rolls the last check afresh. With `call_again`, a check that was called for is called for again instead."""
    last = last_check(member, opens_marks=variation.opens_marks, by_a_character=variation.by_a_character)
    if last is None:
        raise Refusal("You have no check to repeat. Roll one first.")
    if not last.can_be_repeated:
        raise Forbidden("Your last check was called by the referee, and is answered only once.")
    if isinstance(last.request, RefereeRollRequest):
        again = _varied_referee_roll(last.request, variation)
        return referee_rolls.roll_for_referee(member=member, request=again, thrower=thrower)
    roster = roster_of(member)
    request = with_bonuses_fitted(roster, _varied(roster, last.request, variation))
    if call_again and last.was_called:
        return calls.call_for_check(member=member, request=request, thrower=thrower)
    return resolving.resolve_check(member=member, request=request, thrower=thrower)


def _varied(roster: Roster, request: CheckRequest, variation: Variation) -> CheckRequest:
    if variation.characters:
        request = repeat_for_characters(roster, request, variation.characters)
    if variation.faces is not None and len(request.attempts) > 1:
        raise Refusal("That was a group check. Choose its characters, and type real dice beside each name.", "faces")

    def with_real_dice(attempt: Attempt) -> Attempt:
        faces = variation.faces_by_character.get(attempt.entrant.character, variation.faces)
        return replace(attempt, entrant=replace(attempt.entrant, faces=faces))

    return replace(
        request,
        attempts=tuple(map(with_real_dice, request.attempts)),
        visibility=most_closed(request.visibility, variation.visibility),
        hide_target=request.hide_target or variation.hide_target,
        note=variation.note,
    )


def _varied_referee_roll(request: RefereeRollRequest, variation: Variation) -> RefereeRollRequest:
    """One chosen character lends their modifier in place of the last. Any wish to conceal the roll makes it secret."""
    character = variation.characters[0] if len(variation.characters) == 1 else request.character
    is_concealed = variation.hide_target or variation.visibility != Visibility.PUBLIC
    return replace(
        request,
        character=character,
        visibility=Visibility.SECRET if is_concealed else request.visibility,
        faces=variation.faces_by_character.get(character, variation.faces),
        note=variation.note,
    )
