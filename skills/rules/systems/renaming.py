"""The rules refer to skills, classes and saved rolls by name. These functions make them follow a name that changes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from campaign.wording import name_key
from skills.rules.systems.campaign_rules import (
    CampaignRules,
    ClassRule,
    Item,
    OriginRule,
    RefereeRollRule,
    SkillRule,
    identity,
    overlaid,
)
from skills.rules.systems.places import PlaceRoll, PlaceRule
from skills.rules.systems.printed_names import is_a_printed_race

Origin = TypeVar("Origin", bound=OriginRule)


def with_skill_renamed(rules: CampaignRules, old: str, new: str) -> CampaignRules:
    return _with_skills_renamed(rules, _renamer(old, new))


def with_own_names(rules: CampaignRules) -> CampaignRules:
    """Wherever the rules call a skill or a class by one of its other names, its own takes that one's place."""
    skills, classes = _by_other_name(rules.skills), _by_other_name(rules.classes)
    rules = _with_skills_renamed(rules, lambda name: skills.get(name_key(name), name))
    return _with_classes_renamed(
        rules, lambda name: name if is_a_printed_race(name) else classes.get(name_key(name), name)
    )


def _by_other_name(items: Sequence[SkillRule | ClassRule]) -> dict[str, str]:
    names = {name_key(other): item.name for item in items for other in item.also}
    for item in items:
        names.pop(name_key(item.name), None)
    return names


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


def with_class_renamed(rules: CampaignRules, old: str, new: str, *, is_a_race: bool = False) -> CampaignRules:
    """If the old name is a race's too, that race keeps a copy of the rows that the two shared."""
    renamed = _with_classes_renamed(rules, _renamer(old, new))
    if not (is_a_race or is_a_printed_race(old)) or name_key(old) == name_key(new):
        return renamed

    def of_the_race(who: str) -> bool:
        return name_key(who) == name_key(old)

    points = (*renamed.system.points, *(row for row in rules.system.points if of_the_race(row.who)))
    skills = (
        replace(skill, cost={**skill.cost, **{who: cost for who, cost in was.cost.items() if of_the_race(who)}})
        for skill, was in zip(renamed.skills, rules.skills, strict=True)
    )
    return replace(
        renamed,
        system=replace(renamed.system, points=points),
        tables=(*renamed.tables, *(row for row in rules.tables if of_the_race(row.who))),
        skills=tuple(skills),
    )


def _with_classes_renamed(rules: CampaignRules, renamed: Callable[[str], str]) -> CampaignRules:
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


def without_rows_for(rules: CampaignRules, who: str) -> CampaignRules:
    """No table, points or cost is for this class."""

    def is_another(name: str) -> bool:
        return name_key(name) != name_key(who)

    def skill(each: SkillRule) -> SkillRule:
        return replace(each, cost={name: points for name, points in each.cost.items() if is_another(name)})

    return replace(
        rules,
        system=replace(rules.system, points=tuple(row for row in rules.system.points if is_another(row.who))),
        tables=tuple(row for row in rules.tables if is_another(row.who)),
        skills=tuple(map(skill, rules.skills)),
    )


def by_printed_names(
    rules: CampaignRules, printed: Iterable[str], change: Callable[[CampaignRules], CampaignRules]
) -> CampaignRules:
    """Makes a change that knows skills and classes by their printed names, to rules that may have renamed some.

    A renamed one is known by having its printed name among its other names.
    """
    printed = list(printed)
    skills, classes = _own_names(rules.skills, printed), _own_names(rules.classes, printed)
    for name, own in skills.items():
        rules = with_skill_renamed(rules, own, name)
    for name, own in classes.items():
        rules = _as_its_race(rules, own, name) if is_a_printed_race(name) else with_class_renamed(rules, own, name)
    rules = change(rules)
    for name, own in classes.items():
        rules = with_class_renamed(rules, name, own)
    for name, own in skills.items():
        rules = with_skill_renamed(rules, name, own)
    return rules


def _own_names(items: Sequence[SkillRule | ClassRule], printed: list[str]) -> dict[str, str]:
    """What the campaign calls each printed name that it has changed."""
    by_key = {name_key(name): name for name in printed}
    unused = {key: name for key, name in by_key.items() if key not in {name_key(item.name) for item in items}}
    found = {}
    for item in items:
        key = next((key for key in map(name_key, item.also) if key in unused), None)
        if key and name_key(item.name) not in by_key:
            found[unused.pop(key)] = item.name
    return found


def _as_its_race(rules: CampaignRules, own: str, race: str) -> CampaignRules:
    """The class takes the race's name again. Those of its rows that differ from the race's stay its own."""
    edited = [row for row in rules.tables if row.who == own and replace(row, who=race) not in rules.tables]
    merged = with_class_renamed(replace(rules, tables=tuple(row for row in rules.tables if row.who != own)), own, race)
    return replace(merged, tables=(*merged.tables, *edited))


def _renamer(old: str, new: str) -> Callable[[str], str]:
    return lambda name: new if name_key(name) == name_key(old) else name


def _renamed_items(items: tuple[Item, ...], rename: Callable[[Item], Item]) -> tuple[Item, ...]:
    """If the new name is taken, as in a merge, the item that bore it already is the one that stays."""
    renamed = [(rename(item), item) for item in items]
    same_name = [new for new, old in renamed if identity(new) == identity(old)]
    return overlaid((new for new, _ in renamed), same_name)
