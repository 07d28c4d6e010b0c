"""Points, which buy ranks one at a time."""

from campaign.errors import Refusal
from campaign.wording import counted
from skills.rules.characters.holdings import Holdings
from skills.rules.characters.records import Skill
from skills.rules.characters.sheets import Sheet
from skills.rules.systems.ranks import Rank
from skills.rules.systems.system import System


def points_spent(rules: System, holdings: Holdings) -> int:
    return sum(rules.rung(rank).points for ranks in holdings.picked.values() for rank in ranks)


def pick_fault(rules: System, sheet: Sheet, skill: Skill, points: int) -> Refusal | None:
    """Why these points cannot buy the character the next rank of this skill, or None if they can."""
    held = sheet.rank(skill.id)
    if held == rules.top_rank:
        return Refusal(f"{sheet.name} already has {skill.name}, as {rules.rank_name(held)}.", "skill")
    return purchase_fault(rules, sheet.name, sheet.character.level, skill.name, held + 1, points)


def purchase_fault(rules: System, name: str, level: int, skill: str, rank: Rank, points: int) -> Refusal | None:
    rung = rules.rung(rank)
    if not points:
        return Refusal(f"{name} has no points to spend.", "skill")
    if level < rung.level:
        return Refusal(f"{name} must be level {rung.level} to be {rung.name} in {skill}.", "skill")
    if points < rung.points:
        cost = counted(rung.points, "point")
        return Refusal(f"It costs {cost} to be {rung.name} in {skill}, and {name} has {points:,}.", "skill")
    return None
