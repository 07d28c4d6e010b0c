"""Simple Skills: 2d6 against a difficulty, with skills picked as levels come."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from campaign.errors import Refusal
from skills.rules.checks.chances import Chance
from skills.rules.checks.dice import Dice
from skills.rules.checks.verdict import Term
from skills.rules.downtime.facts import Stage
from skills.rules.systems import starters
from skills.rules.systems.ranks import Rank
from skills.rules.systems.rule_set import DaysNeeded, Offer, RuleSet, Setting, setting

OWN_DICE = Dice(2, 6)
PENALTIES = ((0, "No penalty"), (-1, "−1"), (-2, "−2"))
SECOND_PICKS = ((4, "Levels 1, 4, 7, 10…"), (3, "Levels 1, 3, 6, 9…"))
THIEF_OPTIONS = ((0, "Use their class’s own chances"), (1, "Roll 2d6 and add half their level"))


@dataclass(frozen=True)
class SimpleSkills(RuleSet):
    key = "simple-2d6"
    title = "Simple Skills"
    summary = "Trained or not, on 2d6. A new skill every three levels."
    credit = "“Simple Skill System For Swords & Wizardry”, a blog post of 21 June 2012"
    rank_names = ("untrained", "trained")
    starters = starters.SIMPLE_SKILLS
    modifiers = ((3, 8, -1), (9, 12, 0), (13, 18, 1))
    typical_chances = ("Hard", "Difficult")
    top_face_wins = False
    origins_teach = False
    prices_courses = False

    untrained: int = setting(-1, Setting("Untrained rolls", -2, 0, house=True, choices=PENALTIES, asked_at_start=True))
    hard: int = setting(9, Setting("Hard needs", 2, 30))
    difficult: int = setting(12, Setting("Difficult needs", 2, 30))
    second_pick_level: int = setting(4, Setting("Skills are picked at", 3, 4, choices=SECOND_PICKS))
    thieves_add_level: int = setting(0, Setting("For thief skills, thieves", 0, 1, choices=THIEF_OPTIONS))

    def __post_init__(self) -> None:
        if self.difficult < self.hard:
            raise Refusal("Difficult cannot need less than Hard.", "difficult")

    @property
    def difficulties(self) -> dict[str, int | None]:
        return {"simple": None, "hard": self.hard, "difficult": self.difficult}

    def read_chance(self, text: str, scores: Mapping[str, int]) -> Chance:
        chance = super().read_chance(text, scores)
        spelt_out = chance.dice == OWN_DICE and chance.number is not None and not chance.low
        return replace(chance, dice=None) if spelt_out else chance

    def dice(self, rank: Rank) -> Dice:
        return OWN_DICE

    def rank_terms(self, rank: Rank, thief_level: int | None) -> tuple[Term, ...]:
        if not rank:
            return (Term(self.untrained, "untrained"),)
        return (Term(thief_level // 2, "half level"),) if thief_level and self.thieves_add_level else ()

    def thief_rank(self, level: int) -> Rank:
        return Rank.SKILLED if self.thieves_add_level and level else Rank.UNSKILLED

    def picks(self, level: int) -> int:
        return min(level, 1) + len(range(self.second_pick_level, level + 1, 3))

    def offer(self, held: Rank, wanted: Rank, days: int | None = None) -> Offer:
        if days is None:
            raise DaysNeeded(self)
        return Offer((Stage(wanted, days, needs=Rank.UNSKILLED),), price=0)
