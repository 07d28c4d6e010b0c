"""Who rolls: one character's side of a check, and both sides of a contest."""

from dataclasses import replace

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import name_key
from skills.rules.characters.own_chances import Aptitudes
from skills.rules.characters.records import Skill
from skills.rules.characters.roster import Roster
from skills.rules.checks.dice import read_modifier
from skills.rules.checks.requests import CheckRequest, Entrant
from skills.rules.checks.verdict import Alone, Check, Resisted, Side
from skills.rules.systems.abilities import read_ability
from skills.rules.systems.ranks import UNRANKED


def side_of(roster: Roster, entrant: Entrant) -> Side:
    aptitudes = roster.aptitudes(entrant.character)
    skill = roster.skill_named(limits.clean_name(entrant.skill, "skill"))
    ability = skill.ability if entrant.ability is None else read_ability(entrant.ability)
    return _in_its_situation(aptitudes.side(skill, ability), entrant)


def skill_that_meets(roster: Roster, acting: str) -> str:
    """What an opponent rolls when no skill is named for them."""
    skill = roster.skill_named(acting)
    if skill.resisted_by:
        return skill.resisted_by
    resisted = [each.name for each in roster.skills.values() if _resists(skill, each)]
    return resisted[0] if len(resisted) == 1 else skill.name


def contestants(roster: Roster, request: CheckRequest) -> tuple[list[Side], list[Side]]:
    """The side of each attempt, and of each opponent.

    Everyone throws once, whomever they meet, so either all of them roll their own chances or none does.
    """
    ours = [side_of(roster, attempt.entrant) for attempt in request.attempts]
    meeting = skill_that_meets(roster, ours[0].skill) if ours else ""
    theirs = [_opposing_side(roster, opponent, meeting) for opponent in request.opponents]
    thrown = [opponent.thrown.side for opponent in request.opponents if opponent.thrown]
    # The dice that the others are seen to roll must not tell of a hidden companion.
    in_sight = [side for side, attempt in zip(ours, request.attempts, strict=True) if not attempt.entrant.hidden]
    if thrown:
        by_own_chances = thrown[0].alone is not None
    else:
        by_own_chances = _are_own_chances_in_play(roster, [*(in_sight or ours), *theirs])
    ready = _with_own_chance if by_own_chances else _with_goal
    return (
        [ready(roster, side) for side in ours],
        [side if each.thrown else ready(roster, side) for side, each in zip(theirs, request.opponents, strict=True)],
    )


def contest_between(roster: Roster, side: Side, opponent: Side) -> Check:
    if side.alone is None:
        return roster.rules.contest(side, opponent)
    ours, theirs = roster.skill_named(side.skill), roster.skill_named(opponent.skill)
    resisted = Resisted.NEITHER
    if _resists(theirs, ours) != _resists(ours, theirs):
        resisted = Resisted.SIDE if _resists(theirs, ours) else Resisted.OPPONENT
    return Check(side, opponent=opponent, resisted=resisted)


def _resists(skill: Skill, other: Skill) -> bool:
    return bool(other.resisted_by) and name_key(other.resisted_by) == name_key(skill.name)


def _opposing_side(roster: Roster, opponent: Entrant, meeting: str) -> Side:
    if opponent.thrown:
        # They may have been hidden under another name when they threw.
        name = roster.sheet(opponent.character, "opponent").name if opponent.character else opponent.thrown.side.name
        return replace(opponent.thrown.side, name=name)
    opponent = replace(opponent, skill=opponent.skill.strip() or meeting)
    if opponent.character:
        return side_of(roster, opponent)
    rank = roster.rules.read_rank(opponent.rank, "opponent") if opponent.rank else UNRANKED
    side = roster.rules.side(limits.clean_name(opponent.name, "opponent"), rank)
    skill = roster.skill_named(limits.clean_line(opponent.skill, "skill"))
    everyone_s_help = Aptitudes.of_anyone(roster.party, skill, rank).help_rows(skill)
    return _in_its_situation(replace(side, skill=skill.name, terms=(*side.terms, *everyone_s_help)), opponent)


def _in_its_situation(side: Side, entrant: Entrant) -> Side:
    reason = limits.clean_line(entrant.reason, "reason")
    return replace(side, modifier=read_modifier(entrant.modifier), reason=reason, edge=entrant.edge)


def aptitudes_of(roster: Roster, side: Side) -> Aptitudes:
    """Someone with no sheet rolls as anyone of their rank would."""
    if side.character:
        return roster.aptitudes(side.character)
    return Aptitudes.of_anyone(roster.party, roster.skill_named(side.skill), side.rank)


def _check_alone(roster: Roster, side: Side) -> Check:
    chance = aptitudes_of(roster, side).usual_chance(roster.skill_named(side.skill), side.ability)
    return roster.rules.check(side, chance)


def _are_own_chances_in_play(roster: Roster, sides: list[Side]) -> bool:
    """A fallback counts in a skill that is left to table rows. Otherwise a fighter would hide better than a thief."""
    if not roster.rules.own_chances_in_contests:
        return False
    checks = [_check_alone(roster, side) for side in sides]

    def is_own(check: Check) -> bool:
        is_left_to_rows = roster.skill_named(check.side.skill).id in roster.party.skills_with_chance_rows
        return check.chance.own is not None or (check.chance.is_fallback and is_left_to_rows)

    return any(map(is_own, checks)) and all(check.number is not None for check in checks)


def _with_own_chance(roster: Roster, side: Side) -> Side:
    check = _check_alone(roster, side)
    if check.number is None:
        raise Refusal(f"{side.name} has no number to meet in {side.skill}, and this contest needs one.", "skill")
    return replace(side, alone=Alone.of(check))


def _with_goal(roster: Roster, side: Side) -> Side:
    """Where the system rolls low, each side has a number to be under."""
    if not roster.rules.rolls_low:
        return side
    scores = roster.characters[side.character].scores if side.character else {}
    target = roster.skill_named(side.skill).target
    return replace(side, goal=roster.rules.usual_goal(target, side.ability, scores.get(side.ability)))
