"""A system and its tables, laid out for the pages that explain them."""

from dataclasses import dataclass

from campaign.wording import counted, signed
from skills.rules.systems.books import books_behind
from skills.rules.systems.grids import Grid, grids_of, spans
from skills.rules.systems.odds_table import OddsTable, odds_table
from skills.rules.systems.presets import middle_road, simple_skills
from skills.rules.systems.ranks import Rank
from skills.rules.systems.system import BONUS_COLUMNS, Note, PointsRow, Rung, System, Topic
from skills.rules.systems.tables import TableRow

BONUS_HEADINGS = (*(f"d{sides}" for sides in BONUS_COLUMNS), "d%")


@dataclass(frozen=True)
class LadderLine:
    rank: Rank
    rung: Rung
    mark: str
    teacher: str

    @property
    def roll(self) -> str:
        """Such as `3d6 (highest 2)`."""
        return self.rung.dice.with_keep

    @property
    def bonuses(self) -> tuple[int, ...]:
        return self.rung.bonuses or (0,) * len(BONUS_HEADINGS)


@dataclass(frozen=True)
class Handout:
    system: System
    tables: tuple[TableRow, ...] = ()

    published_systems = (middle_road.SYSTEM.credit, simple_skills.SYSTEM.credit)

    @property
    def ladder(self) -> list[LadderLine]:
        system = self.system
        return [
            LadderLine(rank, rung, system.rank_mark(rank), self._teacher(rung))
            for rank, rung in enumerate(system.ranks)
        ]

    @property
    def odds(self) -> OddsTable:
        return odds_table(self.system)

    @property
    def ranks_add(self) -> bool:
        return any(rung.add for rung in self.system.ranks)

    @property
    def bonus_headings(self) -> tuple[str, ...]:
        """There are none if no rank has a bonus."""
        return BONUS_HEADINGS if any(rung.bonuses for rung in self.system.ranks) else ()

    @property
    def states_training(self) -> bool:
        return any(rung.days or rung.price or rung.teacher is not None for rung in self.system.ranks[1:])

    @property
    def difficulties(self) -> list[tuple[str, str]]:
        """Each word, with what it needs."""
        way = " or less" if self.system.rolls_low else "+"
        return [(word, "no roll" if number is None else f"{number}{way}") for word, number in self.system.difficulties]

    @property
    def modifiers(self) -> list[tuple[str, str]]:
        """Each span of scores, with its modifier."""
        scores = spans([score for score, _ in self.system.modifiers])
        amounts = [signed(amount) if amount else "0" for _, amount in self.system.modifiers]
        return list(zip(scores, amounts, strict=True))

    @property
    def points(self) -> list[tuple[str, str]]:
        """Who has points, with how many in words."""
        others = "Everyone else" if len(self.system.points) > 1 else "Everyone"
        rows = sorted(self.system.points, key=lambda row: not row.who)
        return [(row.who or others, _points_in_words(row)) for row in rows]

    @property
    def notes(self) -> dict[str, list[Note]]:
        return {topic.value: [note for note in self.system.notes if note.topic == topic] for topic in Topic}

    @property
    def has_house_rulings(self) -> bool:
        return any(note.house for note in self.system.notes)

    @property
    def grids(self) -> list[Grid]:
        return grids_of(self.system, self.tables)

    @property
    def books(self) -> list[str]:
        return [book.title for book in books_behind(self.tables)]

    def _teacher(self, rung: Rung) -> str:
        if rung.teacher is None:
            return "anyone, or none" if rung.days is None else "self-study"
        name = self.system.rank_name(rung.teacher)
        return name if rung.teacher == self.system.top_rank else f"{name} or better"


def _points_in_words(row: PointsRow) -> str:
    first = f"{counted(row.first, 'point')} at level 1"
    if not row.then:
        return first
    levels = ", ".join(str(row.from_level + step * row.every) for step in range(3))
    if row.first:
        return f"{first}, and {row.then:,} more at levels {levels} and so on"
    return f"{counted(row.then, 'point')} at levels {levels} and so on"
