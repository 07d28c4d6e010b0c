"""A skill system as a value. Every system, the two published ones included, is played by the methods here."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Final, Literal

from pydantic import Field

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import name_key
from skills.rules.checks.chances import Certain, Chance, Term
from skills.rules.checks.dice import MOST_SIDES, Dice
from skills.rules.checks.phrases import LONGEST, read_phrase
from skills.rules.checks.verdict import Check, Naturals, Side
from skills.rules.systems.abilities import ABILITIES, modifier_for
from skills.rules.systems.fields import Ability, Calling, Level, Points, line, required_line
from skills.rules.systems.ranks import UNRANKED, Rank

# As a system's target, this means rolling under the ability's score.
SCORE: Final = "score"
# A blank score counts as this wherever the score itself is needed.
AVERAGE_SCORE = 10
AVERAGE_SCORES = dict.fromkeys(ABILITIES, AVERAGE_SCORE)
# Typed as a chance, this asks for the system's roll with no verdict.
TOTAL = "total"
# A rank has a bonus for dice whose highest total is up to each of these, and then a percentage for larger dice.
BONUS_COLUMNS = (4, 8, 12, 20)
LONGEST_NOTE = 500


class Direction(StrEnum):
    HIGH = "high"
    LOW = "low"


@dataclass(frozen=True)
class Rung:
    """One rank of the ladder: what it rolls, and what it costs in points or in training.

    Without `days`, the referee names a course's length. `teacher` is the least rank of a teacher, or None for
    self-study. `bonuses` are empty, or hold one number for each of `BONUS_COLUMNS` and then the percentage.
    """

    name: str
    dice: Dice
    add: int = 0
    points: int = 1
    level: int = 1
    days: int | None = None
    price: int = 0
    teacher: Rank | None = None
    bonuses: tuple[int, ...] = ()

    def bonus(self, dice: Dice) -> int:
        """What this rank adds to a chance that is rolled on these dice."""
        if not self.bonuses:
            return 0
        for highest, bonus in zip(BONUS_COLUMNS, self.bonuses, strict=False):
            if dice.highest <= highest:
                return bonus
        return (dice.highest * self.bonuses[-1] + 50) // 100


@dataclass(frozen=True)
class PointsRow:
    """The points of a class or race, or of everyone if `who` is empty. A good `ability` adds to the `first`."""

    who: Calling = ""
    first: Points = 0
    then: Points = 0
    from_level: Annotated[Level, Field(alias="from")] = 2
    every: Level = 1
    ability: Ability = ""

    def at_level(self, level: int, modifier: int = 0) -> int:
        if level < 1:
            return 0
        return self.first + max(modifier, 0) + self.then * len(range(self.from_level, level + 1, self.every))


@dataclass(frozen=True)
class CertainRow:
    """So many of this die's best faces always succeed, and of its worst always fail: in one `skill`, or in any."""

    die: Annotated[int, Field(ge=2, le=MOST_SIDES)]
    succeeds: Annotated[int, Field(ge=0, le=MOST_SIDES)] = 0
    fails: Annotated[int, Field(ge=0, le=MOST_SIDES)] = 0
    skill: Annotated[str, line("skill")] = ""


class Topic(StrEnum):
    RANKS = "ranks"
    CHECKS = "checks"
    CHANCES = "chances"
    POINTS = "points"
    TRAINING = "training"


@dataclass(frozen=True)
class Note:
    """A sentence for the Rules page. A `house` ruling is marked there, so that it is not taken for the author's."""

    topic: Annotated[Topic, Field(default=Topic.CHECKS)]
    text: Annotated[str, required_line("note", LONGEST_NOTE)]
    house: bool = False


@dataclass(frozen=True)
class System:
    """`preset` is the key of the preset that this system began as, if any. A book's fallbacks go by it."""

    title: str
    ranks: tuple[Rung, ...]
    direction: Direction = Direction.HIGH
    target: int | Literal["score"] | None = None
    # Each word stands for a number. One that stands for None succeeds with no roll.
    difficulties: tuple[tuple[str, int | None], ...] = ()
    naturals: Naturals = Naturals.NONE
    # Each modifier holds from its score up to the next. They are in order of score.
    modifiers: tuple[tuple[int, int], ...] = ()
    points: tuple[PointsRow, ...] = ()
    # In a contest, the best natural total beats the worst.
    top_face: bool = False
    # Thieves hold the first learnt rank in thief skills, and add half their level.
    half_level: bool = False
    # Backgrounds and classes give the first learnt rank in the skills that they cover.
    origins_teach: bool = True
    # A chance that names the roller's own dice, as `2d6 9+` may, is read as the system's roll.
    claims_own_dice: bool = False
    # This chance is used, as though it had been typed, where a check would otherwise have no number to meet.
    fallback: str = ""
    # In a contest in which anyone has a row's or a sheet's chance, each side makes the check that it would make alone.
    own_chances_in_contests: bool = False
    certain: tuple[CertainRow, ...] = ()
    credit: str = ""
    notes: tuple[Note, ...] = ()
    preset: str = ""

    @property
    def rolls_low(self) -> bool:
        return self.direction == Direction.LOW

    @cached_property
    def rank_names(self) -> tuple[str, ...]:
        return tuple(rung.name for rung in self.ranks)

    @property
    def top_rank(self) -> Rank:
        return len(self.ranks) - 1

    def rung(self, rank: Rank) -> Rung:
        """The history may hold a rank from a longer ladder, and that counts as the top rank."""
        return self.ranks[min(rank, self.top_rank)]

    def rank_name(self, rank: Rank) -> str:
        return self.rung(rank).name

    def rank_mark(self, rank: Rank) -> str:
        """What is written on the die that stands for a rank: its size, if that tells the ranks apart."""
        rung = self.rung(rank)
        single_dice = {each.dice.sides for each in self.ranks if each.dice.count == 1}
        if len(single_dice) == len(self.ranks):
            return str(rung.dice.sides)
        if number_in_name := re.search("[0-9]{1,2}", rung.name):
            return number_in_name[0]
        if rank == UNRANKED:
            return "·"
        return "✓" if self.top_rank == 1 else str(rank)

    @property
    def times_every_course(self) -> bool:
        """Otherwise the referee names the days of some course."""
        return all(rung.days is not None for rung in self.ranks[1:])

    def read_rank(self, name: str, field: str = "rank") -> Rank:
        keys = [name_key(known) for known in self.rank_names]
        if name_key(name) not in keys:
            known = ", ".join(self.rank_names)
            raise Refusal(f"“{limits.clean_line(name[:40], field)}” is not a rank here. The ranks are {known}.", field)
        return keys.index(name_key(name))

    def modifier(self, score: int | None) -> int:
        return modifier_for(score, self.modifiers)

    def side(self, name: str, rank: Rank, ability: str = "", score: int | None = None) -> Side:
        """Someone of this rank and ability, about to make the system's roll."""
        rung = self.rung(rank)
        terms = (Term(self.modifier(score), ability.upper()), Term(rung.add, rung.name))
        return Side(
            name, rung.dice, rank, rung.name, terms=tuple(term for term in terms if term.amount), ability=ability
        )

    def usual_goal(self, skill_target: int | None, ability: str = "", score: int | None = None) -> Chance:
        """The system's roll when no number is typed: against the skill's target, or else the system's, if any."""
        if skill_target is not None:
            return Chance(number=skill_target, low=self.rolls_low)
        if self.target == SCORE:
            number = AVERAGE_SCORE if score is None else score
            return Chance(number=number, low=True, label=ability.upper(), is_score=True)
        return Chance(number=self.target, low=self.rolls_low)

    def read_chance(self, text: str, scores: Mapping[str, int], own_dice: Dice | None = None) -> Chance:
        """Reads a chance that was typed. `own_dice` are those of the roller's rank."""
        text = limits.clean_line(text, "chance", LONGEST)
        if not text or name_key(text) == TOTAL:
            return Chance(text, low=self.rolls_low)
        for word, number in self.difficulties:
            if name_key(word) == name_key(text):
                label = word[0].upper() + word[1:]
                return Chance(text, number=number, low=self.rolls_low, label=label, automatic=number is None)
        chance = read_phrase(text, scores, rolls_low=self.rolls_low)
        names_own_roll = chance.dice == own_dice and chance.number is not None and chance.low == self.rolls_low
        return replace(chance, dice=None) if self.claims_own_dice and names_own_roll else chance

    @property
    def usual_difficulty(self) -> str:
        """The word that a check goes by when nothing is typed, if it goes by one."""
        is_named = any(name_key(word) == name_key(self.fallback) for word, _ in self.difficulties)
        return self.fallback if is_named and self.target is None else ""

    def must_be_a_fallback(self, text: str) -> None:
        chance = self.read_chance(text, AVERAGE_SCORES)
        if text and chance.number is None and not chance.automatic:
            raise Refusal(f"“{text}” gives only a total. A fallback needs a number, as 8 and 2-in-6 have.", "fallback")

    def can_fall_back_on(self, text: str) -> bool:
        try:
            self.must_be_a_fallback(text)
        except Refusal:
            return False
        return True

    def certain_faces(self, dice: Dice, skill: str) -> Certain | None:
        """A row for the skill and a row for any skill both hold."""
        rows = [row for row in self.certain if row.die == dice.sides and name_key(row.skill) in ("", name_key(skill))]
        if dice.count > 1 or not rows:
            return None
        return Certain(max(row.succeeds for row in rows), max(row.fails for row in rows))

    def without_certain_faces_in(self, skills: Iterable[str]) -> "System":
        keys = set(map(name_key, skills))
        return replace(self, certain=tuple(row for row in self.certain if name_key(row.skill) not in keys))

    def check(self, side: Side, chance: Chance, *, hazard: bool = False, bonus: int | None = None) -> Check:
        """A roll against a number, or on a chance's own dice. `bonus` lowers what the rank would add to those."""
        if hazard and (chance.dice is None or chance.number is None or chance.own or chance.is_fallback):
            raise Refusal("A hazard needs a module's chance, such as 2-in-6 or 30%.", "hazard")
        bonus_rank = chance.own.bonus_rank if chance.own else side.rank
        full = self.rung(bonus_rank).bonus(chance.dice) if chance.dice and bonus_rank is not None else 0
        if bonus is not None and not 0 <= bonus <= full:
            raise Refusal(f"The rank adds +{full} to this roll, and a bonus can only be lowered, as far as 0.", "bonus")
        has_certain_faces = chance.number is not None and not hazard
        against_a_number = chance.dice is None and chance.number is not None
        return Check(
            side=side,
            chance=chance,
            hazard=hazard,
            bonus=full if bonus is None else bonus,
            lowered=bonus not in (None, full),
            naturals=self.naturals if against_a_number else Naturals.NONE,
            bonus_name="" if bonus_rank in (None, side.rank) else self.rank_name(bonus_rank or 0),
            certain=self.certain_faces(chance.dice or side.dice, side.skill) if has_certain_faces else None,
        )

    def contest(self, side: Side, opponent: Side) -> Check:
        return Check(side, opponent=opponent, top_face=self.top_face)
