"""What a character rolls for a skill when nothing is typed: their sheet's chance, their best row's, or the system's."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from campaign.wording import name_key, signed
from skills.rules.characters.holdings import Holdings
from skills.rules.characters.party import Party
from skills.rules.characters.records import Character, Skill
from skills.rules.checks.chances import Certain, Chance, OwnSource, Term
from skills.rules.checks.dice import Dice
from skills.rules.checks.odds import odds_of
from skills.rules.checks.short_forms import chance_in_short, why_of
from skills.rules.checks.verdict import Check, Side, sum_of
from skills.rules.systems.ranks import Rank
from skills.rules.systems.system import AVERAGE_SCORES
from skills.rules.systems.tables import LEVEL, Gives, TableRow, read_own_chance

LIKE_ANYONE = "like anyone"
# An own chance brings its dice and its help with it, so it is the same whoever rolls it.
ANYONE = Side("", Dice(1, 6))


@dataclass(frozen=True, slots=True)
class ChanceLine:
    """A chance with its own dice as it is rolled, such as `41%`. Everyone has one that `is_common`.

    `why` says where it came from, such as `as a level 6 Thief`, or `1-in-6 like anyone, +1 for skilled`.
    """

    skill: Skill
    text: str
    why: str
    is_common: bool = False
    includes_rank_bonus: bool = False


@dataclass(frozen=True)
class Aptitudes:
    """What one character brings to a check: their ranks, their scores, their table rows and their sheet's chances."""

    party: Party
    character: Character
    holdings: Holdings

    @classmethod
    def of_anyone(cls, party: Party, skill: Skill, rank: Rank) -> "Aptitudes":
        """Someone with no sheet, who has this rank in this skill."""
        return cls(party, Character("", ""), Holdings({}, {}).trained_to(skill.id, rank))

    def trained_to(self, skill: Skill, rank: Rank) -> "Aptitudes":
        return replace(self, holdings=self.holdings.trained_to(skill.id, rank))

    def side(self, skill: Skill, ability: str) -> Side:
        """Their side of a check, before any situational modifier."""
        character = self.character
        rank = self.holdings.rank(skill.id)
        side = self.party.rules.side(character.name, rank, ability, character.scores.get(ability))
        terms = (*side.terms, *self.help_rows(skill))
        if rank and self.half_level(skill):
            terms = (*terms, Term(self.half_level(skill), "half level"))
        return replace(side, skill=skill.name, character=character.id, terms=terms)

    def help_rows(self, skill: Skill) -> tuple[Term, ...]:
        """What table rows add to the system's roll."""
        rows = self.party.rows_for(self.character, Gives.HELP, only=skill.id)
        return tuple(Term(int(value), self._label(row)) for _, row, value in rows if value)

    def half_level(self, skill: Skill) -> int:
        """What a thief adds to a thief skill, under a system that has that rule."""
        thief = self.party.thief_class(self.character) if self.party.rules.half_level and skill.thievery else None
        return self.character.level_in(thief.name) // 2 if thief else 0

    def usual_goal(self, skill: Skill, ability: str) -> Chance:
        return self.party.rules.usual_goal(skill.target, ability, self.character.scores.get(ability))

    def usual_chance(self, skill: Skill, ability: str) -> Chance:
        """The sheet's chance if it has one, and otherwise whichever gives the best odds. With none, the fallback."""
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
        return candidates[0] if candidates else self._fallback(skill)

    def _fallback(self, skill: Skill) -> Chance:
        """Under rules that have none, it is a plain total."""
        rules = self.party.rules
        text = skill.fallback or rules.fallback
        if not text:
            return Chance(low=rules.rolls_low)
        own_dice = rules.rung(self.holdings.rank(skill.id)).dice
        chance = rules.read_chance(text, AVERAGE_SCORES | dict(self.character.scores), own_dice)
        return replace(chance, text="", is_fallback=True)

    def odds_in(self, skill: Skill) -> Fraction:
        """Of succeeding, with nothing typed."""
        return self._likelihood(skill, skill.ability, self.usual_chance(skill, skill.ability))

    def would_gain_by_training(self, skill: Skill, rank: Rank) -> bool:
        """A rank that a class gives adds nothing to that class's row, while the same rank from a course does."""
        return self.trained_to(skill, rank).odds_in(skill) > self.odds_in(skill)

    def _likelihood(self, skill: Skill, ability: str, chance: Chance) -> Fraction:
        if chance.dice:
            return self._rolled(skill, chance)[1]
        return _success(self.party.rules.check(self.side(skill, ability), chance))

    def _help_with(self, skill: Skill, chance: Chance) -> list[Term]:
        """What rows and a rank add to a chance that has its own dice."""
        assert chance.dice, "The system's own roll has its help in its side."
        terms = list(chance.own.additions) if chance.own else []
        rank = chance.own.bonus_rank if chance.own else self.holdings.rank(skill.id)
        if rank is not None:
            rung = self.party.rules.rung(rank)
            terms.append(Term(rung.bonus(chance.dice), rung.name))
        return [term for term in terms if term.amount]

    def _rolled(self, skill: Skill, chance: Chance) -> tuple[str, Fraction]:
        """A chance with its own dice, with all its help counted: its short form, such as `41%`, and its odds."""
        assert chance.dice, "Only a chance with its own dice has a short form."
        certain = self.party.rules.certain_faces(chance.dice, skill.name)
        return _as_rolled(chance.dice, chance.number, chance.low, sum_of(self._help_with(skill, chance)), certain)

    @cached_property
    def chance_lines(self) -> Mapping[str, ChanceLine]:
        """By skill id, in order of name. Most requests need few characters' chances, so they wait to be asked for."""
        ids = {skill for skill, _, _ in self.party.rows_for(self.character, Gives.CHANCE)}
        ids.update(self.character.chances, self.holdings.sources)
        skills = sorted((self.party.skills[id] for id in ids), key=lambda skill: name_key(skill.name))
        return {line.skill.id: line for line in map(self.chance_line, skills) if line}

    def chance_line(self, skill: Skill) -> ChanceLine | None:
        """The chance that a tap on this skill would roll, unless that is the system's own roll."""
        chance = self.usual_chance(skill, skill.ability)
        if chance.dice is None:
            return None
        text, _ = self._rolled(skill, chance)
        why = why_of(chance.own) if chance.own else LIKE_ANYONE
        help = self._help_with(skill, chance)
        if help:
            printed, _ = _as_rolled(chance.dice, chance.number, chance.low, 0, None)
            why = ", ".join([f"{printed} {why}", *(f"{signed(term.amount)} for {term.label}" for term in help)])
        is_common = why == LIKE_ANYONE and not self.holdings.rank(skill.id)
        from_rows = chance.own.additions if chance.own else ()
        return ChanceLine(skill, text, why, is_common, includes_rank_bonus=any(term not in from_rows for term in help))

    def _row_chances(self, skill: Skill) -> list[Chance]:
        found = self.party.rows_for(self.character, Gives.CHANCE, Gives.ADD, only=skill.id)
        rows = [(row, value) for _, row, value in found]
        additions = tuple(Term(int(value), self._label(row)) for row, value in rows if row.gives == Gives.ADD)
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
        measure = self._measure(row)
        article = "an" if row.who[:1].lower() in "aeiou" else "a"
        if row.by != LEVEL:
            score = f"{row.by.upper()} {measure}"
            return f"as {article} {row.who} with {score}" if row.who else f"for {score}"
        if len(row.steps) > 1 or row.steps[0][0] > 1:
            return f"as a level {measure} {row.who}" if row.who else f"at level {measure}"
        return f"as {article} {row.who}" if row.who else LIKE_ANYONE

    def _label(self, row: TableRow) -> str:
        """What an addition is for, such as `DEX 9`, `Dwarf` or `level 3`."""
        if row.by != LEVEL:
            return f"{row.by.upper()} {self._measure(row)}"
        return row.who or (f"level {self._measure(row)}" if len(row.steps) > 1 else "everyone")

    def _measure(self, row: TableRow) -> int:
        return row.measure(self.character.level_for_row(row.who), self.character.scores)


@lru_cache(maxsize=1024)
def _as_rolled(dice: Dice, number: int | None, low: bool, help: int, certain: Certain | None) -> tuple[str, Fraction]:
    """A party's sheets hold the same few chances many times over."""
    check = Check(ANYONE, Chance(dice=dice, number=number, low=low), bonus=help, certain=certain)
    return chance_in_short(check), _success(check)


def _success(check: Check) -> Fraction:
    odds = odds_of(check)
    return odds.success if odds else Fraction(0)
