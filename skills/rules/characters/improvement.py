"""What a rank would do for the roll that a tap on its skill makes."""

from dataclasses import dataclass
from fractions import Fraction

from campaign.wording import signed
from skills.rules.characters.own_chances import Aptitudes
from skills.rules.characters.records import Skill
from skills.rules.checks.short_forms import percent
from skills.rules.checks.verdict import sum_of
from skills.rules.systems.ranks import Rank


@dataclass(frozen=True, slots=True)
class UsualRoll:
    """`text` is such as `45%`. Under rules that give only a total there are no `odds`, and it names the dice."""

    text: str
    odds: Fraction | None


@dataclass(frozen=True, slots=True)
class Improvement:
    before: UsualRoll
    after: UsualRoll

    @property
    def changes_nothing(self) -> bool:
        return self.before == self.after

    @property
    def words(self) -> str:
        if self.changes_nothing:
            return f"no change from {self.before.text}"
        return f"from {self.before.text} to {self.after.text}"


def usual_roll(aptitudes: Aptitudes, skill: Skill) -> UsualRoll:
    chance = aptitudes.usual_chance(skill, skill.ability)
    if chance.number is None and not chance.automatic:
        side = aptitudes.side(skill, skill.ability)
        added = sum_of(list(side.terms))
        return UsualRoll(side.dice.with_keep + (signed(added) if added else ""), None)
    odds = aptitudes.odds_in(skill)
    return UsualRoll(percent(odds), odds)


def improvement(aptitudes: Aptitudes, skill: Skill, rank: Rank) -> Improvement:
    return Improvement(usual_roll(aptitudes, skill), usual_roll(aptitudes.trained_to(skill, rank), skill))


def ranks_worth_training_again(aptitudes: Aptitudes, skill: Skill) -> list[Rank]:
    """The ranks that are held only by class, and that would raise the character's own chance if they were trained."""
    held = range(1, aptitudes.holdings.rank(skill.id) + 1)
    has_own_chance = bool(held) and skill.id in aptitudes.chance_lines
    return [rank for rank in held if aptitudes.would_gain_by_training(skill, rank)] if has_own_chance else []
