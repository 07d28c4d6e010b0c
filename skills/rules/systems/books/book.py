"""What a book is, and short ways to write its rows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from skills.rules.systems.books.advancement import Advancement
from skills.rules.systems.campaign_rules import RefereeRollRule
from skills.rules.systems.experience import LevelTraining
from skills.rules.systems.places import LightRule, PlaceRule
from skills.rules.systems.presets.common import MORALE, REACTION
from skills.rules.systems.starting_places import HOUSE_LIGHTS, HOUSE_PLACES
from skills.rules.systems.system import CertainRow
from skills.rules.systems.tables import LEVEL, Gives, TableRow

EVERYONE = ""
NEXT_LEVEL = "Not until the next level"
THIEVES = ("Thief", "Assassin", "Monk")
THIEVES_CRAFT = ("Climb", "Find and Remove Traps", "Hide", "Move Silently", "Pick Locks", "Pick Pockets")


@dataclass(frozen=True)
class Book:
    """`blind` names the skills that the game has the referee roll out of the players' sight.

    `lock_again` says when a lock that was not picked can be tried again, if the book does.
    """

    key: str
    title: str
    summary: str
    rows: tuple[TableRow, ...]
    blind: tuple[str, ...] = ()
    certain: tuple[CertainRow, ...] = ()
    reaction: RefereeRollRule = REACTION
    morale: RefereeRollRule = MORALE
    places: tuple[PlaceRule, ...] = HOUSE_PLACES
    lights: tuple[LightRule, ...] = HOUSE_LIGHTS
    lock_again: str = ""
    advancement: Advancement | None = None
    level_training: LevelTraining | None = None

    def without_its_thieves(self) -> "Book":
        """For a system that has thieves of its own. Listening, searching, doors and the races' own chances stay."""

        def is_thieves(row: TableRow) -> bool:
            return row.who in THIEVES or (row.gives == Gives.ADD and row.skill in THIEVES_CRAFT)

        return replace(self, rows=tuple(row for row in self.rows if not is_thieves(row)))


def percentages(skill: str, who: str, by_level: str, from_level: int = 1) -> TableRow:
    """A dash stands for a level at which the chance stays as it was."""
    numbered = enumerate(by_level.split(), start=from_level)
    steps = tuple((level, f"{number}%") for level, number in numbered if number != "-")
    return TableRow(skill, who, LEVEL, Gives.CHANCE, steps)


def in_six(skill: str, who: str, faces_from: Mapping[int, int], by: str = LEVEL) -> TableRow:
    steps = tuple((start, f"{faces}-in-6") for start, faces in faces_from.items())
    return TableRow(skill, who, by, Gives.CHANCE, steps)


def additions(who: str, by_skill: Mapping[str, int]) -> list[TableRow]:
    return [TableRow(skill, who, LEVEL, Gives.ADD, ((1, amount),)) for skill, amount in by_skill.items()]


def as_a_thief(who: str, rows: Iterable[TableRow]) -> list[TableRow]:
    return [replace(row, who=who) for row in rows]


def two_levels_behind(who: str, rows: Iterable[TableRow], levels: range) -> list[TableRow]:
    """Over these levels, the chances of a thief who is two levels lower, or at the least a beginner."""

    def behind(row: TableRow) -> TableRow:
        (_, first), *later = row.steps
        steps = [(levels.start, first), *((level + 2, value) for level, value in later if level + 2 in levels)]
        return replace(row, who=who, steps=tuple(steps))

    return list(map(behind, rows))
