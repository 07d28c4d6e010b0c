"""The Middle Road: a bigger die for each rank, bought with gold and months of training."""

from dataclasses import dataclass, replace

from campaign import limits
from campaign.errors import Refusal
from skills.rules.checks.dice import Dice
from skills.rules.downtime.facts import Stage
from skills.rules.systems import starters
from skills.rules.systems.ranks import Rank
from skills.rules.systems.rule_set import Offer, RuleSet, Setting, setting

SIDES = (6, 8, 10, 12)
MONTHS = {Rank.SKILLED: 1, Rank.EXPERT: 3, Rank.MASTER: 6}
TEACHERS = {Rank.SKILLED: Rank.EXPERT, Rank.EXPERT: Rank.MASTER, Rank.MASTER: None}
# By the dice's highest total, then by rank.
BONUSES = {4: (0, 1, 1, 2), 8: (0, 1, 2, 3), 12: (0, 2, 4, 5), 20: (0, 3, 5, 8)}
PERCENT_BONUSES = (0, 15, 25, 40)
DEAREST = limits.GOLD // len(MONTHS)


@dataclass(frozen=True)
class MiddleRoad(RuleSet):
    key = "middle-road"
    title = "The Middle Road"
    summary = "Four ranks from d6 to d12. Training takes gold, a teacher and months."
    credit = "“Skills: The Middle Road”, by Benjamin David, A Rod of Lordly Might, 12 March 2009"
    rank_names = ("unskilled", "skilled", "expert", "master")
    starters = starters.MIDDLE_ROAD
    modifiers = ((3, 3, -3), (4, 5, -2), (6, 8, -1), (9, 12, 0), (13, 15, 1), (16, 17, 2), (18, 18, 3))
    typical_chances = ("5+", "8+", "1-in-6", "50%")
    top_face_wins = True
    origins_teach = True
    prices_courses = True

    month_days: int = setting(30, Setting("Days in a month of training", 1, 1_000, house=True))
    skilled_price: int = setting(1_000, Setting("Price of skilled, in gp", 0, DEAREST))
    expert_price: int = setting(3_000, Setting("Price of expert, in gp", 0, DEAREST))
    master_price: int = setting(10_000, Setting("Price of master, in gp", 0, DEAREST))
    thief_expert_level: int = setting(5, Setting("Level at which thieves are expert", 1, limits.LEVEL, house=True))
    thief_master_level: int = setting(9, Setting("Level at which thieves are masters", 1, limits.LEVEL, house=True))

    def __post_init__(self) -> None:
        if self.thief_master_level < self.thief_expert_level:
            raise Refusal("Thieves cannot be masters before they are expert.", "thief_master_level")

    def dice(self, rank: Rank) -> Dice:
        return Dice(1, SIDES[rank])

    def bonus(self, rank: Rank, dice: Dice) -> int:
        for highest, by_rank in BONUSES.items():
            if dice.highest <= highest:
                return by_rank[rank]
        return (dice.highest * PERCENT_BONUSES[rank] + 50) // 100

    def thief_rank(self, level: int) -> Rank:
        return Rank(sum(level >= step for step in (1, self.thief_expert_level, self.thief_master_level)))

    def offer(self, held: Rank, wanted: Rank, days: int | None = None) -> Offer:
        ranks = self.ranks[held + 1 : wanted + 1]
        prices = (0, self.skilled_price, self.expert_price, self.master_price)
        stages = tuple(Stage(rank, MONTHS[rank] * self.month_days, TEACHERS[rank]) for rank in ranks)
        offer = Offer(stages, sum(prices[rank] for rank in ranks))
        if days is None:
            return offer
        if days < offer.days:
            raise Refusal(f"This course takes at least {offer.days} days. It can be longer, never shorter.", "days")
        longer = replace(stages[-1], days=stages[-1].days + days - offer.days)
        return replace(offer, stages=(*stages[:-1], longer))
