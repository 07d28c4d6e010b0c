"""What every rule set provides. A rule set's fields are its settings."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, ClassVar, Self

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import name_key
from skills.rules.checks import chances
from skills.rules.checks.chances import Chance
from skills.rules.checks.dice import Dice
from skills.rules.checks.verdict import Check, Side, Term
from skills.rules.downtime.facts import Stage
from skills.rules.systems.ranks import Rank
from skills.rules.systems.starters import Starters


@dataclass(frozen=True)
class Setting:
    """How a referee may change one number. `choices` name the values of a setting that has only a few."""

    label: str
    lowest: int
    highest: int
    house: bool = False
    choices: tuple[tuple[int, str], ...] = ()
    asked_at_start: bool = False


def setting(default: int, about: Setting) -> int:
    return field(default=default, metadata={"about": about})


class DaysNeeded(Refusal):
    """The rules set no training times, and the referee has not named one."""

    def __init__(self, rules: "RuleSet") -> None:
        super().__init__(f"{rules.title} sets no training times. Say how many days this course takes.", "days")


@dataclass(frozen=True)
class Offer:
    """What the rules ask for a course."""

    stages: tuple[Stage, ...]
    price: int

    @property
    def days(self) -> int:
        return sum(stage.days for stage in self.stages)

    @property
    def needs(self) -> Rank | None:
        """The least rank of a teacher for every taught stage, or None if all is self-study."""
        return max((stage.needs for stage in self.stages if stage.needs is not None), default=None)


@dataclass(frozen=True)
class RuleSet(ABC):
    key: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    credit: ClassVar[str]
    rank_names: ClassVar[tuple[str, ...]]
    starters: ClassVar[Starters]
    modifiers: ClassVar[tuple[tuple[int, int, int], ...]]
    """Bands of scores: lowest, highest and their modifier."""
    typical_chances: ClassVar[tuple[str, ...]]
    top_face_wins: ClassVar[bool]
    origins_teach: ClassVar[bool]
    """Whether backgrounds and classes make a character skilled."""
    prices_courses: ClassVar[bool]
    """Whether the rules give a course its days, price and teacher, or leave them to the referee."""

    @classmethod
    def settings(cls) -> dict[str, Setting]:
        return {each.name: each.metadata["about"] for each in fields(cls)}

    def values(self) -> dict[str, Any]:
        return asdict(self)

    def described(self) -> list[tuple[Setting, int]]:
        return [(about, getattr(self, name)) for name, about in self.settings().items()]

    def changed(self, values: Mapping[str, int]) -> Self:
        known = self.settings()
        for name, value in values.items():
            if name not in known:
                raise Refusal(f"“{name[:40]}” is not a setting of {self.title}. It has {', '.join(known)}.", "settings")
            if not known[name].lowest <= value <= known[name].highest:
                about = known[name]
                raise Refusal(f"{about.label} must be from {about.lowest:,} to {about.highest:,}.", name)
        return replace(self, **values)

    @property
    def ranks(self) -> list[Rank]:
        return [Rank(index) for index in range(len(self.rank_names))]

    def read_rank(self, name: str, field: str = "rank") -> Rank:
        if name_key(name) not in self.rank_names:
            known = ", ".join(self.rank_names)
            raise Refusal(f"“{limits.clean_line(name[:40], field)}” is not a rank here. The ranks are {known}.", field)
        return Rank(self.rank_names.index(name_key(name)))

    def modifier(self, score: int | None) -> int:
        if score is None:
            return 0
        return next((value for _, highest, value in self.modifiers if score <= highest), self.modifiers[-1][2])

    @property
    def difficulties(self) -> dict[str, int | None]:
        """Words that stand for a target; one of None succeeds with no roll."""
        return {}

    def read_chance(self, text: str, scores: Mapping[str, int]) -> Chance:
        return chances.parse(text, scores, self.difficulties)

    def picks(self, level: int) -> int | None:
        """The skills a character of this level may choose, or None where there is no choosing."""
        return None

    def rank_terms(self, rank: Rank, thief_level: int | None) -> tuple[Term, ...]:
        """What rank adds to the set's own roll. `thief_level` is given for a thief's thievery."""
        return ()

    def bonus(self, rank: Rank, dice: Dice) -> int:
        """What rank adds to a module's chance."""
        return 0

    @abstractmethod
    def dice(self, rank: Rank) -> Dice:
        """The set's own roll."""

    @abstractmethod
    def thief_rank(self, level: int) -> Rank:
        """A thief's rank in thievery."""

    @abstractmethod
    def offer(self, held: Rank, wanted: Rank, days: int | None = None) -> Offer:
        """The course from one rank to a higher, lengthened to `days` if that is given."""

    def check(self, side: Side, chance: Chance, *, hazard: bool = False, bonus: int | None = None) -> Check:
        """A roll against a target or a module's chance. `bonus` lowers what the rank would add."""
        if hazard and (chance.dice is None or chance.number is None):
            raise Refusal("A hazard needs a module's chance, such as 2-in-6 or 30%.", "hazard")
        full = self.bonus(side.rank, chance.dice) if chance.dice else 0
        if bonus is not None and not 0 <= bonus <= full:
            raise Refusal(f"The rank adds +{full} to this roll, and a bonus can only be lowered, as far as 0.", "bonus")
        return Check(side, chance, hazard, full if bonus is None else bonus, lowered=bonus not in (None, full))

    def contest(self, side: Side, opponent: Side) -> Check:
        return Check(side, opponent=opponent, top_face=self.top_face_wins)
