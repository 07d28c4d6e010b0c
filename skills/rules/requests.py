"""Turns a request into checks, against the sheets as they stand."""

from campaign import limits
from campaign.errors import Refusal
from skills.rules.basics import Rank, read_ability
from skills.rules.checks import Check, Side, Term
from skills.rules.dice import LARGEST_MODIFIER
from skills.rules.rolls import Attempt, Entrant, Request
from skills.rules.sheets import Roster


def checks_for(roster: Roster, request: Request) -> list[list[Check]]:
    """For each attempt, its one check, or its contest with each opponent."""
    if not request.attempts:
        raise Refusal("Choose who rolls.", "character")
    limits.within(len(request.attempts), "number of characters", 1, limits.GROUP)
    limits.within(len(request.opponents), "number of opponents", 0, limits.OPPONENTS)
    rolling = [attempt.entrant.character for attempt in request.attempts]
    if len(set(rolling)) < len(rolling):
        raise Refusal("A character rolls once in a group check.", "character")
    if any(opponent.character in rolling for opponent in request.opponents):
        raise Refusal("Nobody can be on both sides of a contest.", "opponent")
    opponents = [_side(roster, each) if each.character else _foe(roster, each) for each in request.opponents]
    return [_checks(roster, attempt, opponents) for attempt in request.attempts]


def _checks(roster: Roster, attempt: Attempt, opponents: list[Side]) -> list[Check]:
    rules, side = roster.rules, _side(roster, attempt.entrant)
    if not opponents:
        chance = rules.read_chance(attempt.chance, roster.characters[side.character].scores)
        return [rules.check(side, chance, hazard=attempt.hazard, bonus=attempt.bonus)]
    if attempt.chance.strip() or attempt.hazard or attempt.bonus is not None:
        raise Refusal("A check has either a chance or an opponent, not both.", "chance")
    return [rules.contest(side, opponent) for opponent in opponents]


def read_modifier(modifier: int) -> int:
    return limits.within(modifier, "modifier", -LARGEST_MODIFIER, LARGEST_MODIFIER)


def _side(roster: Roster, entrant: Entrant) -> Side:
    rules, sheet = roster.rules, roster.sheet(entrant.character)
    skill = roster.skill_named(limits.name(entrant.skill, "skill"))
    ability = skill.ability if entrant.ability is None else read_ability(entrant.ability)
    rank = sheet.rank(skill.id)
    terms = (
        Term(rules.modifier(sheet.character.scores.get(ability)), ability.upper()),
        *rules.rank_terms(rank, sheet.character.level if sheet.thief and skill.thievery else None),
    )
    return Side(
        name=sheet.name,
        dice=rules.dice(rank),
        rank=rank,
        rank_name=rules.rank_names[rank],
        skill=skill.name,
        terms=tuple(term for term in terms if term.amount),
        modifier=read_modifier(entrant.modifier),
        reason=limits.line(entrant.reason, "reason"),
        character=sheet.id,
        ability=ability,
    )


def _foe(roster: Roster, entrant: Entrant) -> Side:
    rules = roster.rules
    rank = rules.read_rank(entrant.rank, "opponent") if entrant.rank else Rank.UNSKILLED
    return Side(
        name=limits.name(entrant.name, "opponent"),
        dice=rules.dice(rank),
        rank=rank,
        rank_name=rules.rank_names[rank],
        skill=limits.line(entrant.skill, "skill"),
        terms=rules.rank_terms(rank, None),
        modifier=read_modifier(entrant.modifier),
        reason=limits.line(entrant.reason, "reason"),
    )
