"""Reads the rolls that the rules keep ready: saved checks, the referee's own rolls and those of places."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import name_key
from skills.rules.checks.referee_rolls import RefereeRollRequest
from skills.rules.systems.campaign_rules import RefereeRollRule, SavedCheckRule
from skills.rules.systems.fields import MOST_FOLLOWING
from skills.rules.systems.file_format import shape
from skills.rules.systems.file_format.faults import RulesFault, must_differ, shaped
from skills.rules.systems.file_format.reading_system import read_steps
from skills.rules.systems.places import PlaceRoll, PlaceRule, Step
from skills.rules.systems.ranks import UNRANKED
from skills.rules.systems.system import AVERAGE_SCORES, System

Asked = TypeVar("Asked", SavedCheckRule, PlaceRoll)
# The referee's saved rolls, by name key.
SavedRolls = Mapping[str, RefereeRollRule]


def by_name_key(rolls: Iterable[RefereeRollRule]) -> SavedRolls:
    return {name_key(roll.name): roll for roll in rolls}


def read_saved_chance(system: System, chance: str, *, hazard: bool) -> str:
    """The tidied chance of a saved check, if someone could roll it under this system."""
    read = system.read_chance(chance, AVERAGE_SCORES, system.rung(UNRANKED).dice)
    system.check(system.side("", UNRANKED), read, hazard=hazard)
    return read.text


def playable_under(system: System, check: Asked) -> Asked:
    """Without its chance, if the system cannot read that."""
    try:
        read_saved_chance(system, check.chance, hazard=check.hazard)
    except Refusal:
        return replace(check, chance="", hazard=False)
    return check


def read_referee_roll(rule: RefereeRollRule) -> RefereeRollRequest:
    """What a tap on it asks for, if it can be rolled."""
    modifiers = read_modifiers_by_score(rule.modifiers)
    request = RefereeRollRequest(
        rule.name, rule.roll, ability=rule.ability, visibility=rule.visibility, modifiers=modifiers, then=rule.then
    )
    return request.with_list(rule.results).tidied()


def read_modifiers_by_score(modifiers: Mapping[str, int]) -> tuple[tuple[int, int], ...]:
    """A referee's roll's own modifiers, each with the score from which it holds."""
    try:
        return read_steps(shaped(shape.ModifiersShape, modifiers).root, "score", 1, limits.SCORE)
    except RulesFault as fault:
        raise Refusal(fault.reason, "modifiers") from None


def referee_roll_of(roll: PlaceRoll, saved: SavedRolls) -> RefereeRollRequest:
    """What a place's roll asks for, if it has no skill."""
    rule = _saved_roll(roll.name, saved, "chance") if roll.is_a_saved_roll else RefereeRollRule(roll.name, roll.chance)
    rule = replace(rule, visibility=roll.visibility, then=(*rule.then, *roll.then))
    return replace(read_referee_roll(rule), modifier=roll.modifier)


def _saved_roll(name: str, saved: SavedRolls, field: str) -> RefereeRollRule:
    if name_key(name) in saved:
        return saved[name_key(name)]
    advice = " Give it a chance, or a skill for the guide." if field == "chance" else ""
    raise Refusal(f"There is no saved roll of the referee’s called {name}.{advice}", field)


def must_be_a_chain(name: str, then: Iterable[str], saved: SavedRolls) -> None:
    """Whatever follows the roll of this name must be a saved roll, and must come to an end soon."""
    waiting: list[tuple[str, ...]] = [(following,) for following in then]
    for count, path in enumerate(waiting, start=1):
        *earlier, last = path
        if name_key(last) in map(name_key, earlier):
            raise Refusal(f"These rolls would follow one another for ever: {', then '.join(path)}.", "then")
        if count > MOST_FOLLOWING:
            raise Refusal(f"At most {MOST_FOLLOWING} rolls can follow from one, and more follow from {name}.", "then")
        waiting += [(*path, following) for following in _saved_roll(last, saved, "then").then]


def must_be_playable(roll: PlaceRoll, system: System, saved: SavedRolls) -> None:
    if roll.skill:
        read_saved_chance(system, roll.chance, hazard=roll.hazard)
        must_be_a_chain(roll.name, roll.then, saved)
    elif roll.hazard:
        raise Refusal("Only the guide’s check can be a hazard. Give it a skill.", "hazard")
    else:
        must_be_a_chain(roll.name, referee_roll_of(roll, saved).then, saved)


def must_be_a_place(place: PlaceRule, system: System, saved: SavedRolls) -> None:
    if place.rest_every and place.step != Step.TURN:
        raise RulesFault(("rest_every",), "Only a place that goes by turns has rests.")
    must_differ("rolls", (name_key(roll.name) for roll in place.rolls), "name", "has that name already.")
    for position, roll in enumerate(place.rolls):
        try:
            must_be_playable(roll, system, saved)
        except Refusal as refusal:
            reason = f"The roll {roll.name}, in {place.name}, cannot be made. {refusal.message}"
            raise RulesFault(("rolls", position), reason) from None
