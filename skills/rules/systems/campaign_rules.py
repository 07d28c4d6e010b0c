"""All of a table's rules as one value: what a preset starts with, and what a rules file carries.

The classes of its lists are the file's own shapes, so their fields' names and defaults never change.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, fields, replace
from typing import Annotated, Any, TypeVar

from pydantic import Field

from campaign import limits
from campaign.wording import name_key
from skills.rules.checks.requests import Attempt, CheckRequest, Entrant
from skills.rules.checks.rolls import Visibility
from skills.rules.systems.experience import EarnedBy, LevelTraining, Thresholds
from skills.rules.systems.fields import (
    Ability,
    ChanceText,
    Costs,
    Modifier,
    ModifiersByScore,
    Name,
    Number,
    OtherNames,
    RollNames,
    SkillName,
    line,
    required_line,
)
from skills.rules.systems.places import LightRule, PlaceRule
from skills.rules.systems.system import CertainRow, System
from skills.rules.systems.tables import TableRow


@dataclass(frozen=True, slots=True)
class SkillRule:
    """`target` takes the place of the system's. `visibility` is its mark: who usually sees it rolled.

    A `specialised` skill is taken once for each language or trade. Players see an un`listed` one only on a sheet.
    `fallback` takes the place of the system's. An opponent meets it with the skill that it is `resisted_by`. `cost`
    gives the points for its first learnt rank, by class or race. It is `also` found by those other names.
    `retry` reminds the referee of when it may be tried again after a failure.
    """

    name: Name
    ability: Ability = ""
    covers: Annotated[str, line("description", limits.NOTE)] = ""
    target: Number | None = None
    visibility: Visibility = Visibility.PUBLIC
    thievery: bool = False
    specialised: bool = False
    listed: bool = True
    fallback: ChanceText = ""
    resisted_by: Annotated[str, line("skill")] = ""
    cost: Costs = field(default_factory=dict, hash=False)
    also: OtherNames = ()
    retry: Annotated[str, line("line on trying again")] = ""


@dataclass(frozen=True)
class OriginRule:
    """A background or a class, with the names of the skills that it covers."""

    name: Name
    skills: Annotated[tuple[SkillName, ...], Field(max_length=limits.LIST_ROWS)] = ()


@dataclass(frozen=True)
class ClassRule(OriginRule):
    """It is `also` found by those other names. With `race`, it is only a race, which is listed for its other names."""

    thief: bool = False
    xp: Thresholds = ()
    also: OtherNames = ()
    race: bool = False


@dataclass(frozen=True)
class SavedCheckRule:
    """A saved check as a rules file, its form and the API spell it out. With no `skill`, it rolls the skill `name`."""

    name: Name
    skill: Annotated[str, line("skill")] = ""
    chance: ChanceText = ""
    visibility: Visibility = Visibility.PUBLIC
    hazard: bool = False
    modifier: Modifier = 0
    hide_target: bool = False

    @classmethod
    def of(cls, name: str, request: CheckRequest) -> "SavedCheckRule":
        (attempt,) = request.attempts
        skill, modifier = attempt.entrant.skill, attempt.entrant.modifier
        return cls(name, skill, attempt.chance, request.visibility, attempt.hazard, modifier, request.hide_target)

    @property
    def request(self) -> CheckRequest:
        attempt = Attempt(Entrant(skill=self.skill or self.name, modifier=self.modifier), self.chance, self.hazard)
        return CheckRequest((attempt,), visibility=self.visibility, hide_target=self.hide_target)


@dataclass(frozen=True)
class RefereeRollRule:
    """One of the referee's own rolls. `results` are as typed, one to a line.

    The chosen character adds their modifier for `ability`: from `modifiers` if it has any, or else the system's.
    `then` names the saved rolls that follow if it comes up.
    """

    name: Name
    roll: Annotated[str, required_line("roll")]
    results: str = ""
    visibility: Visibility = Visibility.SECRET
    ability: Ability = ""
    modifiers: ModifiersByScore = field(default_factory=dict, hash=False)
    then: RollNames = ()


Listed = SkillRule | OriginRule | SavedCheckRule | RefereeRollRule | PlaceRule | LightRule | TableRow | CertainRow
Item = TypeVar("Item", bound=Listed)
Part = TypeVar("Part", bound=Listed | System)


@dataclass(frozen=True)
class CampaignRules:
    """Everything here refers to a skill by its name."""

    system: System
    tables: tuple[TableRow, ...] = ()
    skills: tuple[SkillRule, ...] = ()
    classes: tuple[ClassRule, ...] = ()
    backgrounds: tuple[OriginRule, ...] = ()
    saved_checks: tuple[SavedCheckRule, ...] = ()
    referee_rolls: tuple[RefereeRollRule, ...] = ()
    # The experience for each gp, in hundredths.
    experience_rate: int = 0
    places: tuple[PlaceRule, ...] = ()
    lights: tuple[LightRule, ...] = ()
    earned_by: EarnedBy = EarnedBy.SPENDING
    level_training: LevelTraining | None = None


NAMED_LISTS = ("skills", "classes", "backgrounds", "saved_checks", "referee_rolls", "places", "lights")
LISTS = ("tables", *NAMED_LISTS)
SINGLE_VALUES = ("experience_rate", "earned_by", "level_training")


def identity(item: Listed) -> Hashable:
    """No two items of one list have the same identity."""
    if isinstance(item, TableRow):
        return name_key(item.skill), name_key(item.who), item.by, item.gives
    if isinstance(item, CertainRow):
        return item.die, name_key(item.skill)
    return name_key(item.name)


def overlaid(items: Iterable[Item], newer: Iterable[Item]) -> tuple[Item, ...]:
    """Each newer item takes the place of its namesake, or else goes at the end."""
    by_identity = {identity(item): item for item in items}
    by_identity |= {identity(item): item for item in newer}
    return tuple(by_identity.values())


def carry_over(current: CampaignRules, *, was: CampaignRules, becomes: CampaignRules) -> CampaignRules:
    """Makes in `current` the change that leads from `was` to `becomes`, and keeps whatever else has changed there."""
    lists: dict[str, Any] = {
        name: _carry_list_over(getattr(current, name), getattr(was, name), getattr(becomes, name)) for name in LISTS
    }
    changed = {name: getattr(becomes, name) for name in SINGLE_VALUES if getattr(was, name) != getattr(becomes, name)}
    return replace(current, system=_carry_fields_over(current.system, was.system, becomes.system), **lists, **changed)


def _carry_list_over(current: tuple[Item, ...], was: tuple[Item, ...], becomes: tuple[Item, ...]) -> tuple[Item, ...]:
    items = {identity(item): item for item in current}
    earlier = {identity(item): item for item in was}
    later = {identity(item): item for item in becomes}
    for key in earlier.keys() - later.keys():
        items.pop(key, None)
    for key, item in later.items():
        if key not in earlier:
            items[key] = item
        elif key in items:
            items[key] = _carry_fields_over(items[key], earlier[key], item)
    return tuple(items.values())


def _carry_fields_over(current: Part, was: Part, becomes: Part) -> Part:
    names = [each.name for each in fields(current)]
    changed = [name for name in names if getattr(was, name) != getattr(becomes, name)]
    return replace(current, **{name: getattr(becomes, name) for name in changed})
