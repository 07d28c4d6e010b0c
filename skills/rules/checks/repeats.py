"""Turns a check as it was asked into the same check again, perhaps for other characters."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from campaign.errors import Refusal
from campaign.wording import signed
from skills.rules.characters.roster import Roster
from skills.rules.checks.dice import Dice
from skills.rules.checks.preparing import dice_for
from skills.rules.checks.requests import Attempt, CheckRequest, Entrant
from skills.rules.checks.sides import contestants

Value = TypeVar("Value")
PERCENTILE_SIDES = 100


def without_dice(request: CheckRequest) -> CheckRequest:
    """What is worth repeating of a request: neither its real dice nor its note."""
    return replace(request.with_each_entrant(lambda each: replace(each, faces=None, thrown=None)), note="")


def repeat_for_characters(roster: Roster, request: CheckRequest, characters: Sequence[str]) -> CheckRequest:
    """Those who took part keep their own terms. Anyone else gets what was asked of the whole group."""
    own_terms = {attempt.entrant.character: attempt for attempt in request.attempts}
    common = request.for_anyone or _in_common(request.attempts)

    def attempt_by(character: str) -> Attempt:
        if character in own_terms:
            return own_terms[character]
        newcomer = replace(common, entrant=replace(common.entrant, character=character))
        _check_modifier_suits(roster, newcomer, request)
        return newcomer

    return replace(request, attempts=tuple(map(attempt_by, characters)), for_anyone=common)


def _check_modifier_suits(roster: Roster, newcomer: Attempt, earlier: CheckRequest) -> None:
    """A −10 on a d100 would sink any roll of a d6, and a +1 on a d6 would be lost on a d100."""
    modifier = newcomer.entrant.modifier
    if not modifier:
        return
    still_known = [each for each in earlier.attempts if each.entrant.character in roster.characters]
    (new_dice,) = _dice_of(roster, [newcomer], earlier)
    old_dice = [dice for dice in _dice_of(roster, still_known, earlier) if dice]
    if new_dice is None or not old_dice:
        return
    if (new_dice.sides == PERCENTILE_SIDES) not in {dice.sides == PERCENTILE_SIDES for dice in old_dice}:
        name = roster.characters[newcomer.entrant.character].name
        raise Refusal(
            f"The last check had {signed(modifier)} on {old_dice[0].plain}, and {name} rolls {new_dice.plain}. "
            "Roll it as a new check, with a modifier that suits those dice."
        )


def _dice_of(roster: Roster, attempts: Sequence[Attempt], earlier: CheckRequest) -> list[Dice | None]:
    if not (attempts and earlier.opponents):
        return [dice_for(roster, attempt) for attempt in attempts]
    sides, _ = contestants(roster, replace(earlier, attempts=tuple(attempts)))
    return [side.contest_dice for side in sides]


def _in_common(attempts: Sequence[Attempt]) -> Attempt:
    """A modifier, an edge or a lowered bonus passes to a newcomer only if all had it. The rest go by majority."""
    entrants = [attempt.entrant for attempt in attempts]
    modifier, reason = _unanimous([(each.modifier, each.reason) for each in entrants], otherwise=(0, ""))
    chance, hazard, difficulty = _commonest((each.chance, each.hazard, each.difficulty) for each in attempts)
    skill, ability = _commonest((each.skill, each.ability) for each in entrants)
    bonus = _unanimous([each.bonus for each in attempts], otherwise=None)
    edge = _unanimous([each.edge for each in entrants], otherwise=None)
    return Attempt(Entrant("", skill, ability, modifier, reason, edge=edge), chance, hazard, bonus, difficulty)


def _unanimous(values: Sequence[Value], otherwise: Value) -> Value:
    return values[0] if len(set(values)) == 1 else otherwise


def _commonest(values: Iterable[Value]) -> Value:
    return Counter(values).most_common(1)[0][0]
