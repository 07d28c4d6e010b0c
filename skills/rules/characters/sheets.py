"""Character sheets, as they stand on one day."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaign.wording import and_list
from skills.rules.characters.grants import Source
from skills.rules.characters.party import Character, Skill, Standing
from skills.rules.checks.dice import Dice
from skills.rules.downtime.facts import EventKind, Teacher
from skills.rules.downtime.interruptions import Interruption
from skills.rules.systems.ranks import Rank

SOURCES = {
    Source.OPENING: "from the start",
    Source.REFEREE: "set by the referee",
    Source.PICK: "picked",
    Source.TRAINING: "trained",
}


@dataclass(frozen=True)
class Score:
    ability: str
    value: int | None
    modifier: int


@dataclass(frozen=True)
class SkillLine:
    skill: Skill
    standing: Standing
    rank_name: str
    dice: Dice

    @property
    def source(self) -> str:
        return SOURCES.get(self.standing.source) or f"{self.standing.origin} {self.standing.source}"


@dataclass(frozen=True)
class CourseLine:
    """`pause` says why the course is stopped today; it is empty while the course runs."""

    id: str
    character: str
    skill: Skill
    rank: Rank
    rank_name: str
    start: int
    end: int | None
    days_done: int
    days_needed: int
    price: int
    teacher: Teacher | None
    pause: str
    state: str
    gains: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Sheet:
    character: Character
    scores: tuple[Score, ...]
    skills: Mapping[str, SkillLine]
    gold: int | None
    course: CourseLine | None
    pupils: tuple[str, ...]
    absence: Interruption | None
    picks_left: int | None
    excess_picks: int
    thief: bool

    @property
    def id(self) -> str:
        return self.character.id

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def in_play(self) -> bool:
        return self.absence is None or self.absence.kind == EventKind.AWAY

    @property
    def status(self) -> str:
        """One word: dead, retired, away, training, teaching, paused or free."""
        if self.absence:
            return self.absence.kind.value
        if self.course and not self.course.pause:
            return "training"
        return "teaching" if self.pupils else "paused" if self.course else "free"

    @property
    def teaching(self) -> str:
        return and_list(self.pupils)

    @property
    def calling(self) -> str:
        return f"{self.character.character_class or 'Level'} {self.character.level}"

    def rank(self, skill: str) -> Rank:
        return self.skills[skill].standing.rank if skill in self.skills else Rank.UNSKILLED
