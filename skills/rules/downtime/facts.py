"""The dated facts that ranks, progress, purses and whereabouts are worked out from.

Characters and skills are named by id. `order` is the order of writing, which settles facts of one day.
A `day` of None is an opening fact, from before the campaign's calendar began.
"""

from dataclasses import dataclass
from enum import StrEnum

from campaign.wording import name_key
from skills.rules.systems.ranks import UNRANKED, Rank

# A stranger is a teacher with no sheet. No character's id holds a colon, so the two kinds of key never meet.
STRANGER = "teacher:"


def stranger_key(name: str) -> str:
    return STRANGER + name_key(name)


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
    CANCEL = "cancel"
    TEACHER = "teacher"
    LENGTHEN = "lengthen"


@dataclass(frozen=True)
class Teacher:
    """A name and a rank, and the character who bears them if there is one."""

    name: str
    rank: Rank
    character: str = ""

    @property
    def key(self) -> str:
        """What their absences are kept under."""
        return self.character or stranger_key(self.name)


@dataclass(frozen=True)
class Stage:
    """One rank of a course, or the whole of a project. `needs` is the least rank of its teacher; None is self-study."""

    rank: Rank
    days: int
    needs: Rank | None = None


@dataclass(frozen=True)
class Course:
    """Training in a skill, or a project, which has a name in `project` and no skill or rank.

    It begins on its `day`, unless it is a booking. Then that is the day it was made, and the schedule finds its start.
    """

    order: int
    day: int
    id: str
    character: str
    skill: str
    stages: tuple[Stage, ...]
    price: int = 0
    teacher: Teacher | None = None
    lesson: str = ""
    project: str = ""
    not_before: int | None = None
    when_free: bool = False
    # A project may give a level on the day that it ends, in the class `calling`.
    gives_level: bool = False
    calling: str = ""

    @property
    def is_booking(self) -> bool:
        return self.when_free or self.not_before is not None

    @property
    def earliest_day(self) -> int:
        return max(self.day, self.not_before or 0)

    @property
    def rank(self) -> Rank:
        return self.stages[-1].rank

    @property
    def days(self) -> int:
        return sum(stage.days for stage in self.stages)

    @property
    def prerequisite(self) -> Rank:
        return max(self.stages[0].rank - 1, UNRANKED)


@dataclass(frozen=True)
class Event:
    """Something that befell a character or a course. `amount` is gold, or the days added to a course.

    The journey of a teacher with no sheet has their key as its `character`.
    """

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
    # Gold that was found, or spent, in a way that can earn experience. A course's fee always can.
    for_xp: bool = False
