"""The dated facts that ranks, progress, purses and whereabouts are worked out from.

Characters and skills are named by id. `order` is the order of writing, which settles facts of one day.
A `day` of None is an opening fact, from before the campaign's calendar began.
"""

from dataclasses import dataclass
from enum import StrEnum

from skills.rules.systems.ranks import Rank


class EventKind(StrEnum):
    AWAY = "away"
    NEW_RETURN = "new return"
    BACK = "back"
    DEAD = "dead"
    RETIRED = "retired"
    RAISED = "raised"
    GOLD = "gold"
    LESSON = "lesson"
    PAUSE = "pause"
    RESUME = "resume"
    ABANDON = "abandon"
    TEACHER = "teacher"
    LENGTHEN = "lengthen"


@dataclass(frozen=True)
class Teacher:
    """A name and a rank, and the character who bears them if there is one."""

    name: str
    rank: Rank
    character: str = ""


@dataclass(frozen=True)
class Stage:
    """One rank of a course. `needs` is the least rank of its teacher; None is self-study."""

    rank: Rank
    days: int
    needs: Rank | None = None


@dataclass(frozen=True)
class Course:
    order: int
    day: int
    id: str
    character: str
    skill: str
    stages: tuple[Stage, ...]
    price: int = 0
    teacher: Teacher | None = None
    lesson: str = ""

    @property
    def rank(self) -> Rank:
        return self.stages[-1].rank

    @property
    def days(self) -> int:
        return sum(stage.days for stage in self.stages)

    @property
    def prerequisite(self) -> Rank:
        return self.stages[0].rank - 1


@dataclass(frozen=True)
class Event:
    """Something that befell a character or a course. `amount` is gold, or the days added to a course."""

    order: int
    day: int
    kind: EventKind
    character: str
    course: str = ""
    until: int | None = None
    amount: int = 0
    reason: str = ""
    teacher: Teacher | None = None
    skill: str = ""
    id: str = ""
