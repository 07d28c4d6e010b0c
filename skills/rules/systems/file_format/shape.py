"""The fields of a rules file, and their limits.

Stored campaigns hold this shape too. So these names and defaults never change: a change of meaning takes a new version.
"""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from campaign import limits
from skills.rules.checks.dice import LARGEST_MODIFIER
from skills.rules.checks.phrases import LARGEST_NUMBER
from skills.rules.systems.ranks import MOST_RANKS
from skills.rules.systems.system import BONUS_COLUMNS

FORMAT = "journeyman-rules"
VERSION = 1

MOST_TABLE_ROWS = 500
MOST_STEPS = 40
MOST_DIFFICULTIES = 20
MOST_POINTS_ROWS = 50
MOST_NOTES = 50
LONGEST_NOTE = 500
MOST_POINTS = 1_000
MOST_RANK_DICE = 6
# The most that a rank's dice may show between them. It keeps the odds of a contest quick.
MOST_PIPS = 200
DEAREST_RANK = limits.GOLD // 3

Modifier = Annotated[int, Field(ge=-LARGEST_MODIFIER, le=LARGEST_MODIFIER)]
Number = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
Level = Annotated[int, Field(ge=1, le=limits.LEVEL)]
Points = Annotated[int, Field(ge=0, le=MOST_POINTS)]
Seen = Literal["public", "private", "blind", "secret"]


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class RankShape(Shape):
    name: str
    dice: str
    keep: int | None = None
    add: Modifier = 0
    points: Annotated[int, Field(ge=1, le=MOST_POINTS)] = 1
    level: Level = 1
    days: Annotated[int, Field(ge=1, le=limits.COURSE_DAYS)] | None = None
    price: Annotated[int, Field(ge=0, le=DEAREST_RANK)] = 0
    teacher: str | None = None
    bonuses: list[Annotated[int, Field(ge=0, le=LARGEST_MODIFIER)]] = Field([], max_length=len(BONUS_COLUMNS) + 1)


class PointsShape(Shape):
    who: str = Field("", alias="for")
    first: Points = 0
    then: Points = 0
    from_level: Level = Field(2, alias="from")
    every: Level = 1


class NoteShape(Shape):
    topic: Literal["ranks", "checks", "chances", "points", "training"] = "checks"
    text: str
    house: bool = False


class SystemShape(Shape):
    format: str
    version: int
    title: str
    preset: str = ""
    credit: str = ""
    direction: Literal["high", "low"] = "high"
    # A number, `score` or null. It is checked by hand, since a union's faults read badly.
    target: Any = None
    difficulties: dict[str, Number | None] = Field({}, max_length=MOST_DIFFICULTIES)
    naturals: Literal["none", "worst", "both", "second-die"] = "none"
    modifiers: dict[str, Modifier] = Field({}, max_length=MOST_STEPS)
    ranks: list[RankShape] = Field(min_length=1, max_length=MOST_RANKS)
    points: list[PointsShape] = Field([], max_length=MOST_POINTS_ROWS)
    top_face: bool = False
    half_level: bool = False
    origins_teach: bool = True
    claims_own_dice: bool = False
    notes: list[NoteShape] = Field([], max_length=MOST_NOTES)


class TableShape(Shape):
    skill: str
    who: str = Field("", alias="for")
    by: str = "level"
    gives: Literal["chance", "rank", "add"] = "chance"
    steps: dict[str, Any] = Field(min_length=1, max_length=MOST_STEPS)


class SkillShape(Shape):
    name: str
    ability: str = ""
    covers: str = ""
    target: Number | None = None
    visibility: Seen = "public"
    thievery: bool = False
    specialised: bool = False
    listed: bool = True


class BackgroundShape(Shape):
    name: str
    skills: list[str] = Field([], max_length=limits.LIST_ROWS)


class ClassShape(BackgroundShape):
    thief: bool = False


class SavedCheckShape(Shape):
    name: str
    skill: str = ""
    chance: str = ""
    visibility: Seen = "public"
    hazard: bool = False
    modifier: Modifier = 0
    hide_target: bool = False


class FileShape(SystemShape):
    """A list that is null or absent leaves the campaign's own as it is."""

    tables: list[TableShape] = Field([], max_length=MOST_TABLE_ROWS)
    skills: Annotated[list[SkillShape], Field(max_length=limits.LIST_ROWS)] | None = None
    classes: Annotated[list[ClassShape], Field(max_length=limits.LIST_ROWS)] | None = None
    backgrounds: Annotated[list[BackgroundShape], Field(max_length=limits.LIST_ROWS)] | None = None
    saved_checks: Annotated[list[SavedCheckShape], Field(max_length=limits.LIST_ROWS)] | None = None
