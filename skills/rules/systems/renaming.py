"""The rules refer to skills, classes and saved rolls by name. These functions make them follow a name that changes."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from campaign.wording import name_key
from skills.rules.systems.campaign_rules import (
    CampaignRules,
    Item,
    OriginRule,
    RefereeRollRule,
    SkillRule,
    identity,
    overlaid,
)
from skills.rules.systems.places import PlaceRoll, PlaceRule

Origin = TypeVar("Origin", bound=OriginRule)


def with_skill_renamed(rules: CampaignRules, old: str, new: str) -> CampaignRules:
    return _with_skills_renamed(rules, _renamer(old, new))


def with_own_names(rules: CampaignRules) -> CampaignRules:
    """Wherever the rules call a skill by one of its other names, its own takes that one's place."""
    names = {name_key(other): skill.name for skill in rules.skills for other in skill.also}
    for skill in rules.skills:
        names.pop(name_key(skill.name), None)
    return _with_skills_renamed(rules, lambda name: names.get(name_key(name), name))


def _with_skills_renamed(rules: CampaignRules, renamed: Callable[[str], str]) -> CampaignRules:
    def skill(each: SkillRule) -> SkillRule:
        name, resisted_by = renamed(each.name), renamed(each.resisted_by)
        return replace(each, name=name, resisted_by="" if name_key(resisted_by) == name_key(name) else resisted_by)

    certain = _renamed_items(rules.system.certain, lambda row: replace(row, skill=renamed(row.skill)))

    def origin(each: Origin) -> Origin:
        return replace(each, skills=tuple(dict.fromkeys(map(renamed, each.skills))))

    return replace(
        rules,
        system=replace(rules.system, certain=certain),
        tables=_renamed_items(rules.tables, lambda row: replace(row, skill=renamed(row.skill))),
        skills=_renamed_items(rules.skills, skill),
        classes=_renamed_items(rules.classes, origin),
        backgrounds=_renamed_items(rules.backgrounds, origin),
        saved_checks=_renamed_items(rules.saved_checks, lambda check: replace(check, skill=renamed(check.skill))),
        places=with_each_roll(rules.places, lambda roll: replace(roll, skill=renamed(roll.skill))),
    )


def with_each_roll(
    places: tuple[PlaceRule, ...], change: Callable[[PlaceRoll], PlaceRoll | None]
) -> tuple[PlaceRule, ...]:
    """A roll for which `change` gives None leaves its place."""
    return tuple(replace(place, rolls=tuple(filter(None, map(change, place.rolls)))) for place in places)


def with_roll_renamed(rules: CampaignRules, old: str, new: str) -> CampaignRules:
    renamed = _renamer(old, new)

    def in_a_place(roll: PlaceRoll) -> PlaceRoll:
        name = renamed(roll.name) if roll.is_a_saved_roll else roll.name
        return replace(roll, name=name, then=tuple(map(renamed, roll.then)))

    saved = _renamed_items(
        rules.referee_rolls, lambda roll: replace(roll, name=renamed(roll.name), then=tuple(map(renamed, roll.then)))
    )
    return replace(rules, referee_rolls=saved, places=with_each_roll(rules.places, in_a_place))


def with_chance_changed(rules: CampaignRules, old: RefereeRollRule, new: RefereeRollRule) -> CampaignRules:
    """A place's roll that had this saved roll's name and chance goes on agreeing with it."""

    def in_a_place(roll: PlaceRoll) -> PlaceRoll:
        is_the_same_roll = not roll.skill and (name_key(roll.name), roll.chance) == (name_key(old.name), old.roll)
        return replace(roll, chance=new.roll) if is_the_same_roll and not new.results else roll

    return replace(rules, places=with_each_roll(rules.places, in_a_place))


def with_place_renamed(rules: CampaignRules, old: str, new: str) -> CampaignRules:
    renamed = _renamer(old, new)
    return replace(rules, places=_renamed_items(rules.places, lambda place: replace(place, name=renamed(place.name))))


def without_missing_rolls(rules: CampaignRules) -> CampaignRules:
    """Nothing names a saved roll that the rules lack."""
    known = {name_key(roll.name) for roll in rules.referee_rolls}

    def found(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if name_key(name) in known)

    def in_a_place(roll: PlaceRoll) -> PlaceRoll | None:
        is_missing = roll.is_a_saved_roll and name_key(roll.name) not in known
        return None if is_missing else replace(roll, then=found(roll.then))

    saved = tuple(replace(roll, then=found(roll.then)) for roll in rules.referee_rolls)
    return replace(rules, referee_rolls=saved, places=with_each_roll(rules.places, in_a_place))


def with_class_renamed(rules: CampaignRules, old: str, new: str) -> CampaignRules:
    renamed = _renamer(old, new)
    points = {name_key(renamed(row.who)): replace(row, who=renamed(row.who)) for row in rules.system.points}

    def skill(each: SkillRule) -> SkillRule:
        costs = {name_key(renamed(who)): (renamed(who), points) for who, points in each.cost.items()}
        return replace(each, cost=dict(costs.values()))

    return replace(
        rules,
        system=replace(rules.system, points=tuple(points.values())),
        tables=_renamed_items(rules.tables, lambda row: replace(row, who=renamed(row.who))),
        skills=tuple(map(skill, rules.skills)),
        classes=_renamed_items(rules.classes, lambda each: replace(each, name=renamed(each.name))),
    )


def _renamer(old: str, new: str) -> Callable[[str], str]:
    return lambda name: new if name_key(name) == name_key(old) else name


def _renamed_items(items: tuple[Item, ...], rename: Callable[[Item], Item]) -> tuple[Item, ...]:
    """If the new name is taken, as in a merge, the item that bore it already is the one that stays."""
    renamed = [(rename(item), item) for item in items]
    same_name = [new for new, old in renamed if identity(new) == identity(old)]
    return overlaid((new for new, _ in renamed), same_name)
