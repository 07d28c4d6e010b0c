"""A rule set's printed tables, worked out by the same code that resolves its checks."""

from dataclasses import dataclass

from skills.rules.checks.dice import Dice
from skills.rules.systems.ranks import Rank
from skills.rules.systems.rule_set import Offer, RuleSet

BONUS_COLUMNS = {"to 4": 4, "to 8": 8, "to 12": 12, "to 20": 20, "d%": 100}
LEVELS_SHOWN = 10


@dataclass(frozen=True)
class RankRow:
    rank: Rank
    name: str
    dice: Dice
    bonuses: tuple[int, ...]
    offer: Offer | None
    teachers: tuple[str, ...]


def rank_table(rules: RuleSet) -> list[RankRow]:
    def row(rank: Rank) -> RankRow:
        offer = rules.offer(Rank(rank - 1), rank) if rank and rules.prices_courses else None
        bonuses = tuple(rules.bonus(rank, Dice(1, sides)) for sides in BONUS_COLUMNS.values())
        teachers = rules.rank_names[offer.needs :] if offer and offer.needs else ()
        return RankRow(rank, rules.rank_names[rank], rules.dice(rank), bonuses, offer, teachers)

    return list(map(row, rules.ranks))


def pick_levels(rules: RuleSet) -> list[int]:
    return [level for level in range(1, LEVELS_SHOWN + 1) if rules.picks(level) != rules.picks(level - 1)]
