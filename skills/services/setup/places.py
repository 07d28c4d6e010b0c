"""Changing one of a place's rolls."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from pydantic_core import to_jsonable_python

from campaign.errors import Missing, Refusal
from campaign.models import Member
from campaign.wording import name_key
from skills.models import Place
from skills.rules import MOST_ROLLS_IN_A_PLACE, PlaceRoll, PlaceRule, must_be_playable, tidied
from skills.selectors.catalogue import find_row
from skills.selectors.expedition import route_of
from skills.services.setup.catalogue import EDIT_THE_LISTS
from skills.services.writing.changes import Change, changing_campaign


def roll_named(place: PlaceRule, name: str) -> PlaceRoll:
    for roll in place.rolls:
        if name_key(roll.name) == name_key(name):
            return roll
    raise Missing(f"{place.name} has no such roll.")


def save_roll(*, member: Member, place: str, roll: str = "", changes: Mapping[str, Any]) -> None:
    """Adds a roll to the place with this id, or changes only the named fields of the one called `roll`."""
    member.require_referee(EDIT_THE_LISTS)
    with changing_campaign(member) as change:
        row = find_row(member, Place, place)
        rolls = list(row.rule.rolls)
        old = roll_named(row.rule, roll) if roll else None
        new = tidied(PlaceRoll, {**(asdict(old) if old else {}), **changes})
        new = replace(new, skill=change.roster.skill_named(new.skill).name if new.skill else "")
        must_be_playable(new, change.rules, route_of(change.journal.before).saved_rolls)
        if any(name_key(other.name) == name_key(new.name) for other in rolls if other != old):
            raise Refusal(f"{row.name} already has a roll called {new.name}.", "name")
        if old is None and len(rolls) >= MOST_ROLLS_IN_A_PLACE:
            raise Refusal(f"A place can have {MOST_ROLLS_IN_A_PLACE} rolls.")
        _store(change, row, [new if each == old else each for each in rolls] if old else [*rolls, new])


def remove_roll(*, member: Member, place: str, roll: str) -> None:
    member.require_referee(EDIT_THE_LISTS)
    with changing_campaign(member) as change:
        row = find_row(member, Place, place)
        removed = roll_named(row.rule, roll)
        _store(change, row, [each for each in row.rule.rolls if each != removed])


def _store(change: Change, row: Place, rolls: list[PlaceRoll]) -> None:
    if tuple(rolls) != row.rule.rolls:
        Place.objects.filter(pk=row.pk).update(rolls=to_jsonable_python(rolls), house=True)
        change.journal.note_for_referees(f"The place {row.name} is edited.")
