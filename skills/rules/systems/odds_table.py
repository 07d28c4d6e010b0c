"""The odds that each rank of a system has, worked out by the code that resolves its checks."""

from dataclasses import dataclass, replace
from functools import lru_cache

from campaign.errors import Refusal
from skills.rules.checks.chances import Chance, Term
from skills.rules.checks.dice import Dice
from skills.rules.checks.odds import odds_of
from skills.rules.checks.short_forms import percent
from skills.rules.systems.ranks import UNRANKED, Rank
from skills.rules.systems.system import AVERAGE_SCORES, System

MOST_DIFFICULTIES_SHOWN = 5
MOST_NARROW_COLUMNS = 4
MODULE_CHANCES = ("1-in-6", "50%")


@dataclass(frozen=True)
class RankOdds:
    """`odds` has a percentage for each column of its table."""

    rank: Rank
    name: str
    dice: Dice
    mark: str
    odds: tuple[str, ...]


@dataclass(frozen=True)
class OddsTable:
    columns: tuple[str, ...]
    rows: tuple[RankOdds, ...]

    @property
    def is_wide(self) -> bool:
        return len(self.columns) > MOST_NARROW_COLUMNS


@lru_cache(maxsize=256)
def odds_table(
    rules: System,
    ability: str = "",
    score: int | None = None,
    skill_target: int | None = None,
    half_level: int = 0,
) -> OddsTable:
    """Each rank against the numbers that come up most. By default it is for someone with no modifier."""
    columns = _typical_chances(rules, rules.usual_goal(skill_target, ability, score))
    rows = []
    for rank, rung in enumerate(rules.ranks):
        side = rules.side("", rank, ability, score)
        if rank != UNRANKED:
            side = replace(side, terms=(*side.terms, Term(half_level, "half level")))
        all_odds = [odds_of(rules.check(side, chance)) for chance in columns.values()]
        percentages = tuple(percent(odds.success) for odds in all_odds if odds)
        rows.append(RankOdds(rank, rung.name, rung.dice, rules.rank_mark(rank), percentages))
    return OddsTable(tuple(columns), tuple(rows))


def _fallback_number(rules: System, usual: Chance) -> int | None:
    """What the rank's dice must meet for want of a usual number. A fallback with dice of its own gives none."""
    if usual.number is not None:
        return None
    fallback = rules.read_chance(rules.fallback, AVERAGE_SCORES)
    return None if fallback.dice else fallback.number


def odds_changed(old: System, new: System, rank: Rank) -> list[str]:
    """Such as `Hard 9+ from 28% to 42%`, for each column of the new table in which this rank would fare otherwise."""
    usual = new.usual_goal(None)
    changes = []
    for heading, chance in _typical_chances(new, usual).items():
        former = old.usual_goal(None) if chance is usual else _as_read_by(old, chance)
        before = _percentage(old, rank, former)
        after = _percentage(new, rank, chance)
        if before != after:
            changes.append(f"{heading} from {before} to {after}" if before else f"{heading} at {after}")
    return changes


def _as_read_by(rules: System, chance: Chance) -> Chance:
    """A difficulty's word that these rules lack is read as a total, which has no odds."""
    try:
        return rules.read_chance(chance.text or str(chance.number), {})
    except Refusal:
        return Chance()


def _percentage(rules: System, rank: Rank, chance: Chance) -> str:
    odds = odds_of(rules.check(rules.side("", rank), chance))
    return percent(odds.success) if odds else ""


def _typical_chances(rules: System, usual: Chance) -> dict[str, Chance]:
    """By the heading of each column."""

    def heading(number: int, label: str = "") -> str:
        return f"{label} {number}{' or less' if rules.rolls_low else '+'}".strip()

    chances = {}
    if usual.number is not None:
        chances[heading(usual.number, "Score" if usual.is_score and not usual.label else usual.label)] = usual
    numbered = [(word, number) for word, number in rules.difficulties if number is not None]
    for word, number in numbered[:MOST_DIFFICULTIES_SHOWN]:
        chance = rules.read_chance(word, {})
        chances[heading(number, chance.label)] = chance
    fallback = _fallback_number(rules, usual)
    if fallback is not None and all(chance.number != fallback for chance in chances.values()):
        chances[heading(fallback)] = Chance(number=fallback, low=rules.rolls_low)
    if not chances:
        # With no number named anywhere, two are taken from the dice: one for the first rank, and one for the last.
        for number in sorted({rules.ranks[0].dice.highest * 5 // 6, rules.ranks[-1].dice.highest * 2 // 3}):
            chances[heading(number)] = Chance(number=number, low=rules.rolls_low)
    if any(rung.bonuses for rung in rules.ranks):
        chances |= {text: rules.read_chance(text, {}) for text in MODULE_CHANCES}
    return chances
