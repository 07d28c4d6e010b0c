"""What a character rolls for a skill when nothing is typed: their sheet's chance, their best row's, or the system's."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from campaign.wording import name_key
from skills.rules.characters.holdings import Holdings
from skills.rules.characters.party import Party
from skills.rules.characters.records import Character, Skill
from skills.rules.checks.chances import Chance, OwnSource, Term
from skills.rules.checks.dice import Dice
from skills.rules.checks.odds import odds_of
from skills.rules.checks.verdict import Check, Side
from skills.rules.checks.wording import chance_in_short
from skills.rules.systems.tables import LEVEL, Gives, TableRow, read_own_chance

LIKE_ANYONE = "like anyone"
# An own chance brings its dice and its help with it, so it is the same whoever rolls it.
ANYONE = Side("", Dice(1, 6))


@dataclass(frozen=True, slots=True)
class ChanceLine:
    """An own chance as it is rolled, such as `41%`, and where it came from. Everyone has one that `is_common`."""

    skill: Skill
    text: str
    source: str
    is_common: bool = False

    @property
    def why(self) -> str:
        """The source without the chance that it starts from, such as `as a level 6 Thief`."""
        return self.source.rpartition(", ")[2]


@dataclass(frozen=True)
class Aptitudes:
    """What one character brings to a check: their ranks, their scores, their table rows and their sheet's chances."""

    party: Party
    character: Character
    holdings: Holdings

    def side(self, skill: Skill, ability: str) -> Side:
        """Their side of a check, before any situational modifier."""
        character = self.character
        rank = self.holdings.rank(skill.id)
        side = self.party.rules.side(character.name, rank, ability, character.scores.get(ability))
        terms = side.terms
        if rank and self.half_level(skill):
            terms = (*terms, Term(self.half_level(skill), "half level"))
        return replace(side, skill=skill.name, character=character.id, terms=terms)

    def half_level(self, skill: Skill) -> int:
        """What a thief adds to a thief skill, under a system that has that rule."""
        applies = self.party.rules.half_level and skill.thievery and self.party.thief_class(self.character)
        return self.character.level // 2 if applies else 0

    def usual_goal(self, skill: Skill, ability: str) -> Chance:
        return self.party.rules.usual_goal(skill.target, ability, self.character.scores.get(ability))

    def usual_chance(self, skill: Skill, ability: str) -> Chance:
        """The sheet's chance if it has one, and otherwise whichever gives the best odds. With none, a plain total."""
        if skill.id in self.character.chances:
            return self._as_own(self.character.chances[skill.id], "written on the sheet")
        candidates = self._row_chances(skill)
        # Otherwise a fighter could pick locks better than a thief.
        is_left_to_rows = skill.id in self.party.skills_with_chance_rows and not self.holdings.rank(skill.id)
        if not is_left_to_rows:
            system_roll = self.usual_goal(skill, ability)
            if system_roll.number is not None:
                candidates.append(system_roll)
        if len(candidates) > 1:
            return max(candidates, key=lambda chance: self._likelihood(skill, ability, chance))
        return candidates[0] if candidates else Chance(low=self.party.rules.rolls_low)

    def _likelihood(self, skill: Skill, ability: str, chance: Chance) -> Fraction:
        if chance.own:
            return self._rolled(chance)[1]
        return _success(self.party.rules.check(self.side(skill, ability), chance))

    def _rolled(self, chance: Chance) -> tuple[str, Fraction]:
        """An own chance with all its help counted: its short form, such as `41%`, and its odds of success."""
        assert chance.own and chance.dice, "An own chance names its dice."
        help = sum(term.amount for term in chance.own.additions)
        if chance.own.bonus_rank is not None:
            help += self.party.rules.rung(chance.own.bonus_rank).bonus(chance.dice)
        return _as_rolled(chance.dice, chance.number, chance.low, help)

    @cached_property
    def chance_lines(self) -> Mapping[str, ChanceLine]:
        """By skill id, in order of name. Most requests need few characters' chances, so they wait to be asked for."""
        ids = {skill for skill, _, _ in self.party.rows_for(self.character, Gives.CHANCE)} | set(self.character.chances)
        skills = sorted((self.party.skills[id] for id in ids), key=lambda skill: name_key(skill.name))
        return {line.skill.id: line for line in map(self.chance_line, skills) if line}

    def chance_line(self, skill: Skill) -> ChanceLine | None:
        """The own chance that a tap on this skill would roll. There is none where the system's roll is better."""
        chance = self.usual_chance(skill, skill.ability)
        if chance.own is None:
            return None
        text, _ = self._rolled(chance)
        is_common = chance.own.words.endswith(LIKE_ANYONE) and not self.holdings.rank(skill.id)
        return ChanceLine(skill, text, chance.own.words, is_common)

    def _row_chances(self, skill: Skill) -> list[Chance]:
        found = self.party.rows_for(self.character, Gives.CHANCE, Gives.ADD, only=skill.id)
        rows = [(row, value) for _, row, value in found]
        additions = tuple(Term(int(value), _label(row)) for row, value in rows if row.gives == Gives.ADD)
        chances = []
        for row, value in rows:
            if row.gives == Gives.CHANCE:
                # A class's row already counts the skill that the class has, so its rank must not add to it again.
                bonus_rank = self.holdings.rank_apart_from(skill.id, row.who)
                chances.append(self._as_own(str(value), self._why(row), additions, bonus_rank))
        return chances

    def _as_own(self, text: str, why: str, additions: tuple[Term, ...] = (), bonus_rank: int | None = None) -> Chance:
        chance = read_own_chance(text, self.character.scores)
        own = OwnSource(f"{text}, {why}", additions, bonus_rank)
        return Chance(dice=chance.dice, number=chance.number, low=chance.low, label=chance.label, own=own)

    def _why(self, row: TableRow) -> str:
        """Such as `as a level 6 Thief`, `as a Dwarf`, `for STR 16` or `like anyone`."""
        measure = row.measure(self.character.level, self.character.scores)
        article = "an" if row.who[:1].lower() in "aeiou" else "a"
        if row.by != LEVEL:
            score = f"{row.by.upper()} {measure}"
            return f"as {article} {row.who} with {score}" if row.who else f"for {score}"
        if len(row.steps) > 1 or row.steps[0][0] > 1:
            return f"as a level {measure} {row.who}" if row.who else f"at level {measure}"
        return f"as {article} {row.who}" if row.who else LIKE_ANYONE


@lru_cache(maxsize=1024)
def _as_rolled(dice: Dice, number: int | None, low: bool, help: int) -> tuple[str, Fraction]:
    """A party's sheets hold the same few chances many times over."""
    check = Check(ANYONE, Chance(dice=dice, number=number, low=low), bonus=help)
    return chance_in_short(check), _success(check)


def _success(check: Check) -> Fraction:
    odds = odds_of(check)
    return odds.success if odds else Fraction(0)


def _label(row: TableRow) -> str:
    return row.who or (row.by if row.by == LEVEL else row.by.upper())
