"""Who sees a roll. The roller's line about it, a roll, a call, its answer and Again all go by `decide_visibility`."""

from dataclasses import replace

from campaign import limits
from skills.rules.characters.roster import Roster
from skills.rules.checks.referee_rolls import RefereeRollRequest
from skills.rules.checks.requests import CheckRequest, Entrant
from skills.rules.checks.rolls import Visibility, most_closed


def decide_visibility(roster: Roster, request: CheckRequest, *, is_call: bool = False) -> CheckRequest:
    """The request with its visibility settled, and each hidden character marked so. `roster` is the asker's.

    Deciding again can close a request further and never opens it, so a decided request stays secret when it is kept.
    """
    decided = request.with_each_entrant(lambda entrant: _marked(roster, entrant))
    in_sight = [each.entrant for each in decided.attempts if not each.entrant.hidden]
    if not in_sight:
        return replace(decided, visibility=Visibility.SECRET)

    is_referee = roster.secrets
    floors = [request.visibility]
    if not (request.opens_marks and is_referee):
        # A player who rolls, or is asked to, knows of the roll. Blind is as closed as a mark can make it then.
        player_knows = is_call or not is_referee
        for entrant in in_sight:
            mark = roster.skill_named(limits.clean_line(entrant.skill, "skill")).visibility
            floors.append(Visibility.BLIND if mark == Visibility.SECRET and player_knows else mark)
    if decided.is_against_the_hidden:
        floors.append(Visibility.PRIVATE if is_call else Visibility.SECRET)
    return replace(decided, visibility=most_closed(*floors))


def _marked(roster: Roster, entrant: Entrant) -> Entrant:
    return replace(entrant, hidden=True) if _is_hidden(roster, entrant.character) else entrant


def _is_hidden(roster: Roster, character: str) -> bool:
    return character in roster.characters and roster.characters[character].hidden


def visibility_of(decided: CheckRequest, *entrants: Entrant) -> Visibility:
    """Of the part of a decided check that is between these entrants. A hidden character's part is always secret."""
    return Visibility.SECRET if any(each.hidden for each in entrants) else decided.visibility


def decide_referee_roll(roster: Roster, request: RefereeRollRequest) -> RefereeRollRequest:
    """One of the referee's own rolls is secret if it takes a hidden character's modifier."""
    return replace(request, visibility=Visibility.SECRET) if _is_hidden(roster, request.character) else request
