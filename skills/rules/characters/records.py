"""Characters and the campaign's lists, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import lru_cache

from campaign.wording import name_key
from skills.rules.characters.levels import classes_in
from skills.rules.systems.campaign_rules import SkillRule
from skills.rules.systems.ranks import Rank

CALLINGS_KEPT = 512


@dataclass(frozen=True, slots=True)
class Skill(SkillRule):
    """A skill of one campaign, with its row. A stand-in for a name that has none yet has no `id`."""

    id: str = ""
    pk: int = 0

    @property
    def rule(self) -> SkillRule:
        return SkillRule(**{each.name: getattr(self, each.name) for each in fields(SkillRule)})


@dataclass(frozen=True, slots=True)
class Origin:
    """A background or a class, with the ids of the skills that it covers."""

    id: str
    name: str
    skills: tuple[str, ...] = ()
    thief: bool = False
    xp: tuple[int, ...] = ()
    also: tuple[str, ...] = ()
    race: bool = False


@dataclass(frozen=True, slots=True)
class KnownTeacher:
    """Someone with no sheet, as a teacher of one skill. Players know of those who are `listed`."""

    id: str
    name: str
    skill: str
    rank: Rank
    listed: bool = True


@dataclass(frozen=True, slots=True)
class Character:
    """`player` is a member's row, and `opening_gold` is None when gold is kept on paper.

    `chances` holds what the referee has written on this sheet, by skill id. `levels` gives each class's level, if
    they differ. `extra_points` are those that the referee has added to what the level gives, or taken from it.

    In a `Party` the levels are as they were last set by hand, which took in the `gains_counted` of each class. In a
    `Roster` they are those of its day. `next_level_xp` was typed when the levels came to `next_level_from` in all.
    """

    id: str
    name: str
    character_class: str = ""
    level: int = 1
    background: str = ""
    scores: Mapping[str, int] = field(default_factory=dict)
    opening_gold: int | None = None
    hidden: bool = False
    player: int | None = None
    player_name: str = ""
    player_id: str = ""
    notes: str = ""
    race: str = ""
    group: str = ""
    chances: Mapping[str, str] = field(default_factory=dict)
    pk: int = 0
    levels: Mapping[str, int] = field(default_factory=dict)
    extra_points: int = 0
    gains_counted: Mapping[str, int] = field(default_factory=dict)
    opening_xp: int | None = None
    xp_bonus: int = 0
    next_level_xp: int | None = None
    next_level_from: int = 0

    @property
    def classes(self) -> list[str]:
        return classes_in(self.character_class)

    @property
    def has_several_classes(self) -> bool:
        return len(self.classes) > 1

    @property
    def levels_in_all(self) -> int:
        return sum(map(self.level_in, self.classes or [""]))

    def level_in(self, calling: str) -> int:
        """The level in this class. For anything else, such as a race, it is the highest."""
        return next((level for name, level in self.levels.items() if name_key(name) == name_key(calling)), self.level)

    def level_for_row(self, who: str) -> int:
        """Someone of level 0 has what everyone has, and what their race has, at level 1."""
        is_inborn = not who or (bool(self.race) and name_key(who) == name_key(self.race))
        return max(self.level_in(who), 1) if is_inborn else self.level_in(who)

    @property
    def level_text(self) -> str:
        """Such as `7`, or `7/3` for a Fighter/Thief."""
        if not self.levels:
            return str(self.level)
        return "/".join(str(self.level_in(name)) for name in classes_in(self.character_class))

    @property
    def class_keys(self) -> tuple[str, ...]:
        return class_keys(self.character_class)

    @property
    def callings(self) -> tuple[str, ...]:
        return callings(self.character_class, self.race)


@lru_cache(maxsize=CALLINGS_KEPT)
def class_keys(character_class: str) -> tuple[str, ...]:
    """The name keys of the whole text, and of each class in a multi-class such as `Fighter/Thief`."""
    keys = (name_key(part) for part in (character_class, *character_class.split("/")))
    return tuple(key for key in dict.fromkeys(keys) if key)


@lru_cache(maxsize=CALLINGS_KEPT)
def callings(character_class: str, race: str) -> tuple[str, ...]:
    """The name keys of a character's classes and race. A row of the rules fits if it is for any of them."""
    return tuple(key for key in dict.fromkeys((*class_keys(character_class), name_key(race))) if key)
