"""Points, which buy ranks one at a time."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaign.errors import Refusal
from campaign.wording import counted, name_key
from skills.rules.characters.holdings import Holdings
from skills.rules.characters.improvement import Improvement, improvement
from skills.rules.characters.party import Party
from skills.rules.characters.records import Character, Skill
from skills.rules.characters.sheets import Sheet
from skills.rules.systems.campaign_rules import SkillRule
from skills.rules.systems.ranks import FIRST_LEARNT, UNRANKED, Rank
from skills.rules.systems.system import System


@dataclass(frozen=True, slots=True)
class PickOffer:
    """The next rank of a skill, as points would buy it. `fault` says why the character's points cannot."""

    rank_name: str
    cost: int
    from_level: int
    improvement: Improvement
    fault: Refusal | None


@dataclass(frozen=True, slots=True)
class OpeningRank:
    """A rank that a character is entered with. Points have `bought` some of the ranks up to it, for `cost` in all.

    `unbought` is the first that they have not, if there is one.
    """

    skill: Skill
    rank: Rank
    bought: tuple[Rank, ...]
    cost: int
    unbought: Rank | None


def points_earned(rules: System, character: Character) -> int | None:
    """By the best row that names one of their classes or their race. It is None under a system with no points."""
    if not rules.points:
        return None
    own_rows = [row for row in rules.points if row.who and name_key(row.who) in character.callings]
    rows = own_rows or [row for row in rules.points if not row.who]
    earned = (
        row.at_level(character.level_in(row.who), rules.modifier(character.scores.get(row.ability))) for row in rows
    )
    return max(earned, default=0) + character.extra_points


def rank_cost(rules: System, character: Character, skill: SkillRule, rank: Rank) -> int:
    """The first learnt rank costs the least that the skill asks of them, if it asks anything."""
    fitting = [points for who, points in skill.cost.items() if name_key(who) in ("", *character.callings)]
    return min(fitting) if fitting and rank == FIRST_LEARNT else rules.rung(rank).points


def points_spent(rules: System, character: Character, holdings: Holdings, skills: Mapping[str, Skill]) -> int:
    return sum(rank_cost(rules, character, skills[id], rank) for id, ranks in holdings.picked.items() for rank in ranks)


def opening_ranks(party: Party, character: Character, wanted: Mapping[Skill, Rank]) -> list[OpeningRank]:
    """The ranks spend the character's points in order, while any remain."""
    points = points_earned(party.rules, character) or 0
    opening = []
    for skill, highest in wanted.items():
        # What a class or a background gives costs nothing.
        innate = party.innate_rank(character, skill.id) if party.rules.points else UNRANKED
        bought = []
        spent = 0
        unbought = None
        for rank in range(innate + 1, highest + 1):
            cost = rank_cost(party.rules, character, skill, rank)
            if not party.rules.points or skill.thievery or spent + cost > points:
                unbought = rank
                break
            bought.append(rank)
            spent += cost
        points -= spent
        opening.append(OpeningRank(skill, highest, tuple(bought), spent, unbought))
    return opening


def offer_pick(rules: System, sheet: Sheet, skill: Skill) -> PickOffer | None:
    """It is None if no number of points could raise this skill."""
    rank = sheet.rank(skill.id) + 1
    if sheet.points_left is None or skill.thievery or rank > rules.top_rank:
        return None
    return PickOffer(
        rank_name=rules.rank_name(rank),
        cost=rank_cost(rules, sheet.character, skill, rank),
        from_level=rules.rung(rank).level,
        improvement=improvement(sheet.aptitudes, skill, rank),
        fault=pick_fault(rules, sheet, skill, sheet.points_left),
    )


def pick_fault(rules: System, sheet: Sheet, skill: Skill, points: int) -> Refusal | None:
    """Why these points cannot buy the character the next rank of this skill, or None if they can."""
    held = sheet.rank(skill.id)
    if held == rules.top_rank:
        return Refusal(f"{sheet.name} already has {skill.name}, as {rules.rank_name(held)}.", "skill")
    return purchase_fault(rules, sheet.character, skill, held + 1, points)


def purchase_fault(rules: System, character: Character, skill: Skill, rank: Rank, points: int) -> Refusal | None:
    name = character.name
    rung = rules.rung(rank)
    cost = rank_cost(rules, character, skill, rank)
    if not points:
        return Refusal(f"{name} has no points to spend.", "skill")
    if character.level < rung.level:
        return Refusal(f"{name} must be level {rung.level} to be {rung.name} in {skill.name}.", "skill")
    if points < cost:
        price = counted(cost, "point")
        return Refusal(f"It costs {price} to be {rung.name} in {skill.name}, and {name} has {points:,}.", "skill")
    return None
