"""Turns a request into checks, against the sheets as they stand."""

from dataclasses import dataclass, replace

from campaign import limits
from campaign.errors import Refusal
from skills.rules.characters.roster import Roster
from skills.rules.checks import wording
from skills.rules.checks.chances import Chance
from skills.rules.checks.dice import Dice, Faces, Thrower
from skills.rules.checks.difficulty import at_difficulty
from skills.rules.checks.odds import Odds, odds_of
from skills.rules.checks.requests import Attempt, CheckRequest, Entrant, Throw
from skills.rules.checks.sides import aptitudes_of, contest_between, contestants, side_of
from skills.rules.checks.verdict import Check, Side
from skills.rules.systems.system import AVERAGE_SCORES


@dataclass(frozen=True)
class PreparedCheck:
    """A check that is ready to roll, with whichever of its dice are known already. Odds and rolls both start here."""

    check: Check
    faces: Faces | None = None
    their_faces: Faces | None = None
    their_dice_are_real: bool = False

    @property
    def odds(self) -> Odds | None:
        return odds_of(self.check, self.their_faces)

    @property
    def reading(self) -> str:
        return wording.describe_check(self.check, self.their_faces)


def prepare_checks(roster: Roster, request: CheckRequest) -> list[list[PreparedCheck]]:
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
    if not request.opponents:
        return [[_against_chance(roster, attempt)] for attempt in request.attempts]
    if any(each.chance.strip() or each.hazard or each.bonus is not None for each in request.attempts):
        raise Refusal("A check has either a chance or an opponent, not both.", "chance")
    ours, theirs = contestants(roster, request)
    return [
        [_contest(roster, side, attempt, *opposition) for opposition in zip(theirs, request.opponents, strict=True)]
        for side, attempt in zip(ours, request.attempts, strict=True)
    ]


def with_opponents_thrown(roster: Roster, request: CheckRequest, thrower: Thrower) -> CheckRequest:
    """Each opponent who has yet to throw does so, once for everyone who meets them."""
    limits.within(len(request.opponents), "number of opponents", 0, limits.OPPONENTS)

    if all(opponent.thrown for opponent in request.opponents):
        return request

    def thrown(side: Side, opponent: Entrant) -> Entrant:
        if opponent.thrown:
            return opponent
        real = _opposing_faces(side, opponent)
        throw = Throw(side, side.contest_dice.throw(thrower)) if real is None else Throw(side, real, real_dice=True)
        return replace(opponent, thrown=throw)

    _, theirs = contestants(roster, request)
    return replace(request, opponents=tuple(map(thrown, theirs, request.opponents)))


def with_bonuses_fitted(roster: Roster, request: CheckRequest) -> CheckRequest:
    """Where one lowered bonus serves several characters, those whose rank adds no more than it keep their own."""

    def fitted(attempt: Attempt) -> Attempt:
        if attempt.bonus is None or request.opponents:
            return attempt
        full = _against_chance(roster, replace(attempt, bonus=None)).check.bonus
        return attempt if attempt.bonus <= full else replace(attempt, bonus=None)

    return replace(request, attempts=tuple(map(fitted, request.attempts)))


def dice_for(roster: Roster, attempt: Attempt) -> Dice | None:
    """What the character would throw if nobody opposed them."""
    return _against_chance(roster, replace(attempt, bonus=None)).check.dice


def chance_for(roster: Roster, side: Side, typed: str) -> Chance:
    """The chance that was typed for this character, or with nothing typed the one that the rules give them."""
    aptitudes = aptitudes_of(roster, side)
    if typed.strip():
        scores = aptitudes.character.scores if side.character else AVERAGE_SCORES
        return roster.rules.read_chance(typed, scores, side.dice)
    return aptitudes.usual_chance(roster.skill_named(side.skill), side.ability)


def _against_chance(roster: Roster, attempt: Attempt) -> PreparedCheck:
    side = side_of(roster, attempt.entrant)
    chance = chance_for(roster, side, attempt.chance)
    check = roster.rules.check(side, chance, hazard=attempt.hazard, bonus=attempt.bonus)
    if attempt.difficulty:
        check = at_difficulty(roster, check, attempt.difficulty)
    return PreparedCheck(check, _real_faces(check, attempt.entrant))


def _contest(roster: Roster, side: Side, attempt: Attempt, theirs: Side, opponent: Entrant) -> PreparedCheck:
    check = contest_between(roster, side, theirs)
    if attempt.difficulty:
        check = at_difficulty(roster, check, attempt.difficulty)
    are_real = opponent.thrown.real_dice if opponent.thrown else opponent.faces is not None
    return PreparedCheck(check, _real_faces(check, attempt.entrant), _opposing_faces(theirs, opponent), are_real)


def _real_faces(check: Check, entrant: Entrant) -> Faces | None:
    if entrant.faces is None:
        return None
    if check.dice:
        return check.dice.accept(entrant.faces)
    if entrant.faces:
        raise Refusal("This check needs no roll, so it takes no dice.", "faces")
    return ()


def _opposing_faces(side: Side, opponent: Entrant) -> Faces | None:
    if opponent.thrown:
        return opponent.thrown.faces
    return None if opponent.faces is None else side.contest_dice.accept(opponent.faces, "opponent")
