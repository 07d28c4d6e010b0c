"""The campaign file’s format. `skills.upgrades` brings a file of an earlier version up to this one."""

from dataclasses import MISSING, fields
from datetime import datetime
from typing import Annotated, Any, Literal, get_type_hints

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainValidator, StringConstraints, create_model

from campaign import ids, limits
from campaign.calendars.shape import CALENDAR_JSON, Calendar
from campaign.codec import Json
from campaign.journal.sentences import SentencePart
from campaign.models import Audience, Role
from campaign.services.campaigns import FASTEST_PACE
from skills.models import Kind
from skills.models.stored import REQUEST_JSON
from skills.rules import (
    MOST_LIGHTS,
    MOST_PLACES,
    MOST_RANKS,
    MOST_TABLE_ROWS,
    WHOLE,
    EarnedBy,
    EventKind,
    Gives,
    LevelTraining,
    LightRule,
    OtherNames,
    PlaceRule,
    Rank,
    RefereeRollRule,
    SkillRule,
    System,
    Thresholds,
    read_system,
)
from skills.transfer.campaign_file.rows import Rows

FORMAT = "journeyman-campaign"
VERSION = 3
# An opening purse is worked back from the payments, so it can exceed what anyone may type.
MOST_GOLD = 1_000 * limits.GOLD
MOST_EXPERIENCE = 2 * MOST_GOLD * limits.EXPERIENCE_RATE
MOST_EPOCH = 10**15

Id = Annotated[str, StringConstraints(pattern=f"^{ids.PATTERN}$")]
MaybeId = Annotated[str, StringConstraints(pattern=f"^({ids.PATTERN})?$")]
Line = Annotated[str, StringConstraints(max_length=limits.NAME, pattern=r"^[^\x00-\x1f]*$")]
Name = Annotated[Line, StringConstraints(min_length=1)]
Note = Annotated[str, StringConstraints(max_length=limits.NOTE)]
Day = Annotated[int, Field(ge=0, le=limits.LAST_DAY)]
Gold = Annotated[int, Field(ge=-MOST_GOLD, le=MOST_GOLD)]
Ability = Literal["str", "int", "wis", "dex", "con", "cha"]


def _zoned_and_in_range(time: datetime) -> datetime:
    if time.tzinfo is None or not 1970 <= time.year < 9999:
        raise ValueError("a time needs a zone, and a year from 1970")
    return time


def _asked_of_one(data: Json) -> Json:
    request = REQUEST_JSON.read(data)
    if len(request.attempts) != 1:
        raise ValueError("it should have one attempt")
    return REQUEST_JSON.write(request)


Time = Annotated[datetime, AfterValidator(_zoned_and_in_range)]
AskedOfOne = Annotated[Json, AfterValidator(_asked_of_one)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Settings(Strict):
    name: Name
    system: Annotated[System, PlainValidator(read_system)]
    day: Day
    calendar: Annotated[Calendar, PlainValidator(CALENDAR_JSON.read)]
    epoch: int = Field(ge=-MOST_EPOCH, le=MOST_EPOCH)
    pace_days: int = Field(0, ge=0, le=FASTEST_PACE)
    pace_real_days: int = Field(1, ge=1, le=FASTEST_PACE)
    pace_from_day: Day = 0
    pace_from_time: Time | None = None
    experience_rate: int = Field(0, ge=0, le=limits.EXPERIENCE_RATE * WHOLE)
    earned_by: EarnedBy = EarnedBy.SPENDING
    level_training: LevelTraining | None = None


class Seat(Strict):
    name: Name
    role: Role


class Row(Strict):
    id: Id


class Named(Row):
    name: Name


def _with_fields_of(rule: Any, base: type[Row]) -> Any:
    """A row that has the fields of one of the rules file's lists, besides its own."""
    types = get_type_hints(rule, include_extras=True)
    declared: dict[str, Any] = {}
    for each in fields(rule):
        default = each.default if each.default_factory is MISSING else each.default_factory()
        declared[each.name] = types[each.name] if default is MISSING else (types[each.name], default)
    return create_model(rule.__name__, __base__=base, **declared)


class Nameable(Named):
    kept: bool = True


class Skill(_with_fields_of(SkillRule, Nameable)):  # type: ignore[misc]
    pass


class Background(Named):
    skills: list[Id]


class CharacterClass(Background):
    thief: bool
    xp: Thresholds = ()
    also: OtherNames = ()
    race: bool = False


class SavedCheck(Named):
    request: AskedOfOne


class SavedRoll(_with_fields_of(RefereeRollRule, Named)):  # type: ignore[misc]
    pass


class Place(_with_fields_of(PlaceRule, Named)):  # type: ignore[misc]
    pass


class Light(_with_fields_of(LightRule, Named)):  # type: ignore[misc]
    pass


class KnownTeacher(Nameable):
    skill: Id
    rank: Rank
    listed: bool
    hidden: bool = False


class Character(Named):
    """`player` is a person's name."""

    character_class: Line
    race: Line = ""
    group: Line = ""
    level: int = Field(ge=0, le=limits.LEVEL)
    levels: dict[Name, Annotated[int, Field(ge=0, le=limits.LEVEL)]] = {}
    extra_points: int = Field(0, ge=-limits.GOLD, le=limits.GOLD)
    background: Line
    scores: dict[Ability, Annotated[int, Field(ge=1, le=limits.SCORE)]]
    opening_gold: Gold | None
    share: int = Field(WHOLE, ge=0, le=limits.SHARES * WHOLE)
    upkeep: int = Field(0, ge=0, le=limits.GOLD)
    gains_counted: dict[Line, Annotated[int, Field(ge=0, le=limits.FACTS)]] = {}
    opening_xp: int | None = Field(None, ge=-MOST_EXPERIENCE, le=MOST_EXPERIENCE)
    xp_bonus: int = Field(0, ge=-limits.EXPERIENCE_BONUS, le=limits.EXPERIENCE_BONUS)
    next_level_xp: int | None = Field(None, ge=1, le=limits.EXPERIENCE)
    next_level_from: int = Field(0, ge=0, le=limits.LEVEL * limits.NAME)
    hidden: bool
    player: Name | None
    notes: str = Field(max_length=limits.NOTES)


class TableRow(Row):
    skill: Id
    who: Line
    by: Literal["level", Ability]
    gives: Gives
    steps: dict[str, Any]


class SheetChance(Row):
    character: Id
    skill: Id
    chance: Name


class Entry(Row):
    """Its empty fields are left out of the file, which is mostly entries."""

    day: Day
    kind: Kind
    audience: Audience
    batch: Id
    actor_name: Line
    written: Time
    subject: MaybeId = ""
    other: MaybeId = ""
    topic: Note = ""
    says: list[SentencePart] = []
    data: dict[str, Any] = {}
    voided_by: Id | None = None


class Fact(Row):
    entry: Id
    character: Id


class SkillLevel(Fact):
    day: Day | None
    skill: Id
    rank: Rank
    source: Literal["opening", "referee", "pick"]
    overrules: Rank


class Taught(Fact):
    day: Day
    teacher: Id | None
    teacher_name: Line
    teacher_rank: Rank


class Stage(Strict):
    rank: Rank
    days: int = Field(ge=1, le=limits.COURSE_DAYS)
    needs: Rank | None


class Course(Taught):
    skill: Id | None
    project: Line = ""
    not_before: Day | None = None
    when_free: bool = False
    stages: list[Stage] = Field(min_length=1, max_length=MOST_RANKS)
    price: int = Field(ge=0, le=limits.GOLD)
    lesson: MaybeId
    gives_level: bool = False
    calling: Line = ""


class Event(Taught):
    character: Id | None  # type: ignore[assignment]
    booked_for: Day | None = None
    kind: EventKind
    course: Id | None
    skill: Id | None
    until: Day | None
    amount: Gold
    reason: Note
    for_xp: bool = False


class Award(Fact):
    day: Day
    gold: int = Field(ge=0, le=MOST_GOLD)
    experience: int = Field(ge=1, le=MOST_EXPERIENCE)
    earned_by: EarnedBy = EarnedBy.SPENDING


class LevelGrant(Fact):
    day: Day
    calling: Line


class Pending(Fact):
    waiting: bool
    closed_by: Id | None


class CalledCheck(Pending):
    request: AskedOfOne


class TrainingRequest(Pending):
    skill: Line
    project: Line = ""
    days: int | None = Field(None, ge=1, le=limits.COURSE_DAYS)
    price: int | None = Field(None, ge=0, le=limits.GOLD)
    price_dice: Line = ""
    days_dice: Line = ""
    gives_level: bool = False
    calling: Line = ""
    levels_counted_on: int | None = Field(None, ge=0, le=limits.FACTS)
    rank: Rank
    teacher: Id | None
    teacher_name: Line
    teacher_rank: Rank
    lesson: MaybeId


class RulesChange(Row):
    entry: Id
    before: dict[str, Any]
    after: dict[str, Any]


class CampaignFile(Strict):
    """Rows refer to one another by `id`. The journal is in order of writing."""

    format: str
    version: int
    campaign: Settings
    seats: list[Seat] = Field([], max_length=limits.SEATS)
    skills: Rows[Skill] = Field(max_length=limits.LIST_ROWS)
    backgrounds: Rows[Background] = Field(max_length=limits.LIST_ROWS)
    classes: Rows[CharacterClass] = Field(max_length=limits.LIST_ROWS)
    saved_checks: Rows[SavedCheck] = Field(max_length=limits.LIST_ROWS)
    saved_rolls: Rows[SavedRoll] = Field(max_length=limits.LIST_ROWS)
    places: Rows[Place] = Field([], max_length=MOST_PLACES, validate_default=True)
    lights: Rows[Light] = Field([], max_length=MOST_LIGHTS, validate_default=True)
    teachers: Rows[KnownTeacher]
    characters: Rows[Character] = Field(max_length=limits.LIST_ROWS)
    tables: Rows[TableRow] = Field(max_length=MOST_TABLE_ROWS)
    sheet_chances: Rows[SheetChance]
    journal: Rows[Entry]
    skill_levels: Rows[SkillLevel]
    courses: Rows[Course]
    events: Rows[Event]
    awards: Rows[Award] = Field([], validate_default=True)
    level_grants: Rows[LevelGrant] = Field([], validate_default=True)
    called_checks: Rows[CalledCheck]
    training_requests: Rows[TrainingRequest]
    rules_changes: Rows[RulesChange]


# The list that each referring field points into.
REFERENCES = {
    "skill": "skills",
    "character": "characters",
    "teacher": "characters",
    "entry": "journal",
    "voided_by": "journal",
    "closed_by": "journal",
    "course": "courses",
}
