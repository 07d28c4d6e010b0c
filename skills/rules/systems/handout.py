"""A system, its tables and its skills, laid out for the pages that explain them."""

from collections import defaultdict
from dataclasses import dataclass

from campaign.wording import and_list, counted, name_key, signed
from skills.rules.systems.books import books_behind
from skills.rules.systems.campaign_rules import SkillRule
from skills.rules.systems.grids import Grid, grids_of, spans
from skills.rules.systems.odds_table import OddsTable, odds_table
from skills.rules.systems.presets import middle_road, simple_skills
from skills.rules.systems.ranks import Rank
from skills.rules.systems.system import AVERAGE_SCORES, BONUS_COLUMNS, CertainRow, Note, PointsRow, Rung, System, Topic
from skills.rules.systems.tables import Gives, TableRow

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
class SkillLine:
    """`fallback` and `cost` are in words, and are empty where the skill has none of its own."""

    skill: SkillRule
    fallback: str
    cost: str


@dataclass(frozen=True)
class Handout:
    system: System
    tables: tuple[TableRow, ...] = ()
    skills: tuple[SkillRule, ...] = ()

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
        return [(word, self._needs(number)) for word, number in self.system.difficulties]

    @property
    def fallback(self) -> str:
        """The system's, in words. It is empty if there is none, or if every check has a number without it."""
        can_lack_a_number = self.system.target is None or Gives.CHANCE in self.tables_give
        return self._fallback_in_words(self.system.fallback) if can_lack_a_number else ""

    @property
    def tables_give(self) -> set[Gives]:
        return {row.gives for row in self.tables}

    @property
    def skill_lines(self) -> list[SkillLine]:
        return [
            SkillLine(skill, self._fallback_in_words(skill.fallback), self._cost_in_words(skill))
            for skill in self.skills
        ]

    @property
    def own_fallbacks(self) -> list[tuple[str, str]]:
        """Each fallback that skills have of their own, with those skills."""
        skills = defaultdict(list)
        for line in self.skill_lines:
            if line.fallback:
                skills[line.fallback].append(line.skill.name)
        return [(fallback, and_list(names)) for fallback, names in skills.items()]

    @property
    def has_costs(self) -> bool:
        return any(map(self._cost_in_words, self.skills))

    @property
    def resistances(self) -> list[tuple[str, str]]:
        """Each skill that resists others, with those others."""
        resisted = defaultdict(list)
        for skill in self.skills:
            if skill.resisted_by:
                resisted[skill.resisted_by].append(skill.name)
        return [(resisting, and_list(names)) for resisting, names in resisted.items()]

    @property
    def certain_faces(self) -> list[str]:
        """A sentence for each row, but for those of a skill that the campaign lacks."""
        known = {"", *(name_key(skill.name) for skill in self.skills)}
        rows = [row for row in self.system.certain if name_key(row.skill) in known]
        return [_certain_in_words(row) for row in rows if row.succeeds or row.fails]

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

    def _needs(self, number: int | None) -> str:
        if number is None:
            return "no roll"
        return f"{number} or less" if self.system.rolls_low else f"{number}+"

    def _fallback_in_words(self, text: str) -> str:
        """Such as `Fair (5+)`, `6+ on the rank’s dice` or `5%`."""
        if not text:
            return ""
        chance = self.system.read_chance(text, AVERAGE_SCORES)
        if chance.dice:
            return chance.text
        needs = self._needs(chance.number)
        return f"{chance.label} ({needs})" if chance.label else f"{needs} on the rank’s dice"

    def _cost_in_words(self, skill: SkillRule) -> str:
        """Such as `2 points, or 1 point for Cleric`."""
        if not self.system.points:
            return ""
        costs = sorted(skill.cost.items())
        return ", or ".join(counted(points, "point") + (f" for {who}" if who else "") for who, points in costs)

    def _teacher(self, rung: Rung) -> str:
        if rung.teacher is None:
            return "anyone, or none" if rung.days is None else "self-study"
        name = self.system.rank_name(rung.teacher)
        return name if rung.teacher == self.system.top_rank else f"{name} or better"


def _certain_in_words(row: CertainRow) -> str:
    def faces(count: int, which: str, verb: str) -> str:
        return f"the {which} face always {verb}s" if count == 1 else f"the {count} {which} faces always {verb}"

    parts = [faces(row.succeeds, "best", "succeed")] if row.succeeds else []
    parts += [faces(row.fails, "worst", "fail")] if row.fails else []
    in_skill = f" in {row.skill}" if row.skill else ""
    return f"On a d{row.die}{in_skill}, {and_list(parts)}."


def _points_in_words(row: PointsRow) -> str:
    first = f"{counted(row.first, 'point')} at level 1"
    if row.ability:
        first += f", plus the {row.ability.upper()} modifier if it is above 0"
    if not row.then:
        return first
    levels = ", ".join(str(row.from_level + step * row.every) for step in range(3))
    if row.first or row.ability:
        return f"{first}, and {row.then:,} more at levels {levels} and so on"
    return f"{counted(row.then, 'point')} at levels {levels} and so on"
