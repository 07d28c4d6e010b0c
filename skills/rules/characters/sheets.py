"""Character sheets, as they stand on one day."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from campaign.wording import and_list, name_key
from skills.rules.characters.grants import Source
from skills.rules.characters.holdings import Holdings, Standing
from skills.rules.characters.own_chances import Aptitudes, ChanceLine
from skills.rules.characters.records import Character, Skill
from skills.rules.checks.dice import Dice
from skills.rules.downtime.facts import EventKind, Teacher
from skills.rules.downtime.interruptions import Interruption
from skills.rules.systems.ranks import UNRANKED, Rank

SOURCES = {
    Source.OPENING: "from the start",
    Source.REFEREE: "set by the referee",
    Source.PICK: "picked",
    Source.TRAINING: "trained",
    Source.RULES: "by the rules",
}


@dataclass(frozen=True, slots=True)
class Score:
    ability: str
    value: int | None
    modifier: int


@dataclass(frozen=True, slots=True)
class SkillLine:
    skill: Skill
    standing: Standing
    rank_name: str
    dice: Dice
    mark: str

    @property
    def source(self) -> str:
        return SOURCES.get(self.standing.source) or f"{self.standing.origin} {self.standing.source}"


@dataclass(frozen=True)
class SheetLine:
    """A skill in which the character has a rank, an own chance, or both."""

    skill: Skill
    held: SkillLine | None
    chance: ChanceLine | None


@dataclass(frozen=True, slots=True)
class CourseLine:
    """A course, or a project, which has no `skill`. `title` is the name of the skill or of the project.

    `state` is booked, running, finished, abandoned or cancelled. `start` and `end` are None where nobody can tell.
    `pause` says why the course is stopped today; it is empty while the course runs.
    """

    id: str
    character: str
    title: str
    skill: Skill | None
    rank: Rank
    rank_name: str
    start: int | None
    end: int | None
    days_done: int
    days_needed: int
    price: int
    teacher: Teacher | None
    pause: str
    state: str
    gains: tuple[tuple[str, int], ...]
    gives_level: bool

    @property
    def is_project(self) -> bool:
        return self.skill is None

    @property
    def noun(self) -> str:
        return "project" if self.is_project else "course"

    @property
    def aim(self) -> str:
        """Such as `expert Tracking`, or a project's name."""
        return self.title if self.is_project else f"{self.rank_name} {self.title}"

    @property
    def is_over(self) -> bool:
        return self.state not in ("booked", "running")


@dataclass(frozen=True, slots=True)
class Sheet:
    """`skills` and `chances` are by skill id. The points are None under a system that has none.

    More than one thing is `under_way` only while a project runs in a pause. `bookings` are yet to begin, soonest first.
    """

    character: Character
    scores: tuple[Score, ...]
    holdings: Holdings
    skills: Mapping[str, SkillLine]
    aptitudes: Aptitudes = field(compare=False, repr=False)
    gold: int | None
    under_way: tuple[CourseLine, ...]
    bookings: tuple[CourseLine, ...]
    booked_absences: tuple[Interruption, ...]
    pupils: tuple[str, ...]
    absence: Interruption | None
    points_left: int | None
    points_overspent: int
    xp: int | None
    next_level_xp: int | None

    @property
    def id(self) -> str:
        return self.character.id

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def work(self) -> CourseLine | None:
        """What the character is working on, or else what was last paused."""
        return next(iter(self.under_way), None)

    @property
    def chances(self) -> Mapping[str, ChanceLine]:
        return self.aptitudes.chance_lines

    @property
    def course(self) -> CourseLine | None:
        return next((line for line in self.under_way if not line.is_project), None)

    @property
    def project(self) -> CourseLine | None:
        return next((line for line in self.under_way if line.is_project), None)

    @property
    def training_ahead(self) -> list[CourseLine]:
        """The courses in skills that are under way or booked."""
        return [line for line in (*self.under_way, *self.bookings) if not line.is_project]

    @property
    def levels_ahead(self) -> list[CourseLine]:
        """The projects that give a level, and are under way or booked."""
        return [line for line in (*self.under_way, *self.bookings) if line.gives_level]

    @property
    def levels_counted_on(self) -> int:
        """In all their classes, with those ahead. A page names this, so that two referees' taps give one level."""
        return self.character.levels_in_all + len(self.levels_ahead)

    @property
    def xp_to_go(self) -> int | None:
        return None if self.xp is None or self.next_level_xp is None else max(self.next_level_xp - self.xp, 0)

    @property
    def can_level(self) -> bool:
        return self.xp_to_go == 0

    @property
    def awaits_a_level(self) -> bool:
        """They have earned one, and are not training for it yet."""
        return self.can_level and self.in_play and not self.levels_ahead

    def course_furthest_in(self, skill: Skill) -> CourseLine | None:
        """Of those ahead, the course that goes highest in this skill, if it goes above the rank held."""
        rising = [line for line in self.training_ahead if line.skill == skill and line.rank > self.rank(skill.id)]
        return max(rising, key=lambda line: line.rank, default=None)

    @property
    def in_play(self) -> bool:
        return self.absence is None or self.absence.kind == EventKind.AWAY

    @property
    def status(self) -> str:
        """One word: dead, retired, away, training, working (on a project), teaching, paused or free."""
        if self.absence:
            return self.absence.kind.value
        if self.work and not self.work.pause:
            return "working" if self.work.is_project else "training"
        if self.pupils:
            return "teaching"
        return "paused" if self.work else "free"

    @property
    def has_plans(self) -> bool:
        """Whether the character is anything but free, today or by a booking."""
        return self.status != "free" or bool(self.bookings or self.booked_absences)

    @property
    def teaching(self) -> str:
        return and_list(self.pupils)

    @property
    def calling(self) -> str:
        """Such as `Dwarf Thief 6`."""
        character = self.character
        race = "" if name_key(character.race) in character.class_keys else character.race
        return f"{f'{race} {character.character_class}'.strip() or 'Level'} {character.level_text}"

    @property
    def lines(self) -> list[SheetLine]:
        skills = {id: line.skill for id, line in self.skills.items()}
        skills |= {id: line.skill for id, line in self.chances.items()}
        in_order = sorted(skills.values(), key=lambda skill: name_key(skill.name))
        return [SheetLine(skill, self.skills.get(skill.id), self.chances.get(skill.id)) for skill in in_order]

    def rank(self, skill: str) -> Rank:
        return self.skills[skill].standing.rank if skill in self.skills else UNRANKED
