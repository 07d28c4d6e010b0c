"""What a character rolls for a skill when nothing is typed: their sheet's chance, their best row's, or the system's."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from skills.rules.characters.holdings import Holdings
from skills.rules.characters.party import Party
from skills.rules.characters.records import Character, Skill
from skills.rules.checks.chances import Chance, OwnSource, Term
from skills.rules.checks.odds import odds_of
from skills.rules.checks.verdict import Side
from skills.rules.systems.tables import LEVEL, Gives, TableRow, read_own_chance

LIKE_ANYONE = "like anyone"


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
        system_roll = self.usual_goal(skill, ability)
        # Otherwise a fighter could pick locks better than a thief.
        is_left_to_rows = skill.id in self.party.skills_with_chance_rows and not self.holdings.rank(skill.id)
        if system_roll.number is not None and not is_left_to_rows:
            candidates.append(system_roll)
        if len(candidates) > 1:
            side = self.side(skill, ability)
            return max(candidates, key=lambda chance: self._likelihood(side, chance))
        return candidates[0] if candidates else Chance(low=self.party.rules.rolls_low)

    def _likelihood(self, side: Side, chance: Chance) -> Fraction:
        odds = odds_of(self.party.rules.check(side, chance))
        return odds.success if odds else Fraction(0)

    @cached_property
    def rows(self) -> Mapping[str, Sequence[tuple[TableRow, str | int]]]:
        """By skill id, the rows that give this character a chance or add to one, each with its value."""
        by_skill = defaultdict(list)
        for skill, row, value in self.party.rows_for(self.character):
            if row.gives != Gives.RANK:
                by_skill[skill].append((row, value))
        return dict(by_skill)

    def _row_chances(self, skill: Skill) -> list[Chance]:
        rows = self.rows.get(skill.id, ())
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
        return replace(chance, text="", own=OwnSource(f"{text}, {why}", additions, bonus_rank))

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


def _label(row: TableRow) -> str:
    return row.who or (row.by if row.by == LEVEL else row.by.upper())
