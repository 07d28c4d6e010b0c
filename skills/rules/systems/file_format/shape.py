"""The fields of a rules file, and their limits.

Stored campaigns hold this shape too. So these names and defaults never change: a change of meaning takes a new version.
"""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, RootModel

from campaign import limits
from skills.rules.checks.dice import LARGEST_MODIFIER
from skills.rules.checks.verdict import Naturals
from skills.rules.systems.campaign_rules import ClassRule, OriginRule, RefereeRollRule, SavedCheckRule, SkillRule
from skills.rules.systems.experience import EarnedBy, LevelTraining
from skills.rules.systems.fields import (
    MOST_POINTS,
    MOST_STEPS,
    Calling,
    ChanceText,
    Level,
    Modifier,
    ModifiersByScore,
    Name,
    Number,
    SkillName,
    line,
    required_line,
)
from skills.rules.systems.places import MOST_LIGHTS, MOST_PLACES, LightRule, PlaceRule
from skills.rules.systems.ranks import MOST_RANKS
from skills.rules.systems.system import BONUS_COLUMNS, CertainRow, Direction, Note, PointsRow
from skills.rules.systems.tables import Gives

FORMAT = "journeyman-rules"
VERSION = 2
# Version 2 only added fields, each with a default that plays as version 1 did.
VERSIONS_READ = (1, 2)

MOST_TABLE_ROWS = 500
MOST_DIFFICULTIES = 20
MOST_POINTS_ROWS = 50
MOST_NOTES = 50
MOST_CERTAIN_ROWS = 20
LONGEST_PRESET_KEY = 40
DEAREST_RANK = limits.GOLD // 3


Row = TypeVar("Row")
Rows = Annotated[list[Row], Field(max_length=limits.LIST_ROWS)]

ModifiersShape = RootModel[ModifiersByScore]


class RankShape(BaseModel):
    name: Name
    dice: str
    keep: int | None = None
    add: Modifier = 0
    points: Annotated[int, Field(ge=1, le=MOST_POINTS)] = 1
    level: Level = 1
    days: Annotated[int, Field(ge=1, le=limits.COURSE_DAYS)] | None = None
    price: Annotated[int, Field(ge=0, le=DEAREST_RANK)] = 0
    teacher: str | None = None
    bonuses: list[Annotated[int, Field(ge=0, le=LARGEST_MODIFIER)]] = Field([], max_length=len(BONUS_COLUMNS) + 1)


class SystemShape(BaseModel):
    """A field that has the name and the type of one in `System` is read and written with no more code."""

    format: str
    version: int
    title: Annotated[str, required_line("title")]
    preset: Annotated[str, line("preset", LONGEST_PRESET_KEY)] = ""
    credit: Annotated[str, line("credit", limits.NOTE)] = ""
    direction: Direction = Direction.HIGH
    # A number, `score` or null. It is checked by hand, since a union's faults read badly.
    target: Any = None
    fallback: ChanceText = ""
    difficulties: dict[str, Number | None] = Field({}, max_length=MOST_DIFFICULTIES)
    naturals: Naturals = Naturals.NONE
    certain: tuple[CertainRow, ...] = Field((), max_length=MOST_CERTAIN_ROWS)
    modifiers: dict[str, Modifier] = Field({}, max_length=MOST_STEPS)
    ranks: list[RankShape] = Field(min_length=1, max_length=MOST_RANKS)
    points: tuple[PointsRow, ...] = Field((), max_length=MOST_POINTS_ROWS)
    top_face: bool = False
    own_chances_in_contests: bool = False
    half_level: bool = False
    origins_teach: bool = True
    claims_own_dice: bool = False
    notes: tuple[Note, ...] = Field((), max_length=MOST_NOTES)


class TableShape(BaseModel):
    skill: SkillName
    who: Calling = ""
    by: str = "level"
    gives: Gives = Gives.CHANCE
    steps: dict[str, Any] = Field(min_length=1, max_length=MOST_STEPS)


class FileShape(SystemShape):
    """A list or a value that is null or absent leaves the campaign's own as it is. A null `level_training` is none."""

    tables: list[TableShape] = Field([], max_length=MOST_TABLE_ROWS)
    skills: Rows[SkillRule] | None = None
    classes: Rows[ClassRule] | None = None
    backgrounds: Rows[OriginRule] | None = None
    saved_checks: Rows[SavedCheckRule] | None = None
    referee_rolls: Rows[RefereeRollRule] | None = None
    places: Annotated[list[PlaceRule], Field(max_length=MOST_PLACES)] | None = None
    lights: Annotated[list[LightRule], Field(max_length=MOST_LIGHTS)] | None = None
    experience_rate: Annotated[float, Field(ge=0, le=limits.EXPERIENCE_RATE)] | None = None
    earned_by: EarnedBy | None = None
    level_training: LevelTraining | None = None
