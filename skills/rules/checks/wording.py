"""Checks in words: how one was read before the roll, and its arithmetic after."""

from campaign.wording import and_list, signed
from skills.rules.checks.chances import Chance, Term
from skills.rules.checks.dice import Dice, Faces
from skills.rules.checks.short_forms import so_many_in, why_of, with_minus
from skills.rules.checks.verdict import UNEXPLAINED, Check, Outcome, Resisted, Side, sum_of


def describe_check(check: Check, their_faces: Faces | None = None, *, hide_target: bool = False) -> str:
    """What will be rolled, and against what. `their_faces` are the opponent's, if they have thrown."""
    if check.dice is None:
        return "No roll is needed." if hide_target else f"No roll is needed ({check.chance.label})."
    if check.opponent and check.opponent.alone:
        ours = describe_check(check.side.own_check, hide_target=hide_target)
        return ours if hide_target else f"{ours} {_rest_of_the_contest(check, check.opponent, their_faces)}"
    roll = f"Roll {check.dice.with_keep}{_with(check.additions)}"
    if hide_target:
        return f"{roll}, against a hidden target."
    foe = check.opponent
    if foe and their_faces:
        return f"Roll {_contest_roll(check.side)}, against {foe.name}, whose {_contest_throw(foe, their_faces)}."
    if foe:
        return f"Roll {_contest_roll(check.side)}, against {foe.name}’s {_contest_roll(foe)}{_in_skill(check, foe)}."
    if check.number is None:
        return f"{roll}, for a total.{_help_to_come(check)}"
    if check.hazard:
        return f"{roll}. The hazard strikes on {_goal(check)}."
    return f"{roll}, needing {_goal(check)}.{_second_die_rule(check)}{_certain_faces(check)}"


def describe_roll(check: Check, faces: Faces, their_faces: Faces, *, hide_target: bool = False) -> str:
    """Such as `The d8 shows 6, making 8 with +2 for DEX, and it needed 5 or more.`"""
    if check.dice is None:
        return describe_check(check, hide_target=hide_target)
    if check.opponent and check.opponent.alone:
        ours = describe_roll(check.side.own_check, faces, (), hide_target=hide_target)
        return ours if hide_target else f"{ours} {_rest_of_the_contest(check, check.opponent, their_faces)}"
    thrown = f"The {_thrown(check.dice, faces, check.additions)}"
    if hide_target:
        return f"{thrown}, against a hidden target."
    upset = _upset(check, *check.naturals_of(faces, their_faces))
    foe = check.opponent
    if foe:
        return f"The {_contest_throw(check.side, faces)}. {foe.name}’s {_contest_throw(foe, their_faces)}.{upset}"
    if check.number is None:
        return f"{thrown}.{_help_to_come(check)}"
    if check.hazard:
        return f"{thrown}, and the hazard strikes on {_goal(check)}."
    return f"{thrown}, and it needed {_goal(check)}.{_second_die_rule(check) or upset}"


def _term(term: Term) -> str:
    amount = signed(term.amount)
    if term.label == UNEXPLAINED:
        return f"a {amount} modifier"
    return f"{amount} for {term.label}" if term.label else amount


def _terms(terms: list[Term]) -> str:
    return and_list([_term(term) for term in terms])


def _with(terms: list[Term]) -> str:
    return f" with {_terms(terms)}" if terms else ""


def _goal(check: Check) -> str:
    """Such as `9 or more (Hard)`, or `65 or less: 50%, with +15 for skilled`. A number that stands is said once."""
    chance = check.chance
    span = f"{with_minus(check.number or 0)} or {'less' if chance.low else 'more'}"
    why = why_of(chance.own) if chance.own else ""
    if check.shifts:
        start = f"{_as_printed(chance)} {why}".rstrip()
        return f"{span}: {start},{_with(check.shifts)}"
    if chance.label:
        span += f" ({chance.label})"
    return f"{span}, {why}" if why else span


def _as_printed(chance: Chance) -> str:
    """The chance before any help, such as `1-in-6`, `DEX 16` or `5+`."""
    number = chance.number or 0
    dice = chance.dice
    if chance.label:
        return f"{chance.label} {with_minus(number)}"
    if not chance.low:
        return f"{with_minus(number)}+"
    if dice and dice.count == 1 and not dice.add:
        return so_many_in(number, dice)
    return with_minus(number)


def _help_to_come(check: Check) -> str:
    """Rolling low, help moves the number, so a roll that has no number can only report it."""
    return f" Any target takes {_terms(check.shifts)}." if check.shifts else ""


def _second_die_rule(check: Check) -> str:
    worst, best = check.extremes(check.side.dice)
    if check.foregone == Outcome.SUCCESS:
        return f" It fails only if both dice show {worst}."
    if check.foregone == Outcome.FAILURE:
        return f" It succeeds only if both dice show {best}."
    return ""


def _certain_faces(check: Check) -> str:
    """Says which faces are certain, where the number alone would judge one of them otherwise."""
    if check.certain is None:
        return ""
    worst, best = check.extremes(check.chance.dice or check.side.dice)
    towards_best = 1 if best > worst else -1
    words = ""
    for count, first, step, outcome, verb in (
        (check.certain.fails, worst, towards_best, Outcome.FAILURE, "fails"),
        (check.certain.succeeds, best, -towards_best, Outcome.SUCCESS, "succeeds"),
    ):
        last = first + step * (count - 1)
        if count and check.by_the_numbers(last) != outcome:
            faces = " to ".join(map(str, sorted({first, last})))
            words += f" A natural {faces} always {verb}."
    return words


def _upset(check: Check, natural: int, theirs: int) -> str:
    """Names the rule about natural totals, where one decided the roll."""
    outcome = check.by_the_dice_alone(natural, theirs)
    if outcome is None:
        return ""
    if check.opponent:
        is_plain_die = check.side.dice.kept == 1 and not check.rolls_low
        return " A top face beats a 1." if is_plain_die else " The best roll beats the worst."
    if outcome == check.by_the_numbers(natural):
        return ""
    return f" A natural {natural} always {'succeeds' if outcome == Outcome.SUCCESS else 'fails'}."


def _thrown(dice: Dice, faces: Faces, additions: list[Term]) -> str:
    """Such as `d6 shows 4`, or `3d6 (highest 2) show 1, 4 and 5, making 10 with +1 for DEX`."""
    verb = "shows" if dice.count == 1 else "show"
    throws = [and_list([str(face) for face in throw]) for throw in dice.throws(faces)]
    shown = f"{dice.with_keep} {verb} {', then '.join(throws)}"
    if len(faces) == 1 and not additions:
        return shown
    return f"{shown}, making {with_minus(dice.natural(faces) + sum_of(additions))}{_with(additions)}"


def _number_to_be_under(side: Side, goal: Chance) -> str:
    number = with_minus((goal.number or 0) + sum_of(side.help))
    if side.help:
        return f"{number} ({_as_printed(goal)},{_with(side.help)})"
    return f"{number} ({goal.label})" if goal.label else number


def _contest_roll(side: Side) -> str:
    if side.goal is None:
        return side.contest_dice.with_keep + _with(side.help)
    return f"{side.contest_dice.with_keep} under {_number_to_be_under(side, side.goal)}"


def _contest_throw(side: Side, faces: Faces) -> str:
    if side.goal is None:
        return _thrown(side.contest_dice, faces, side.help)
    under_by = side.contest_score(side.contest_dice.natural(faces))
    margin = f"{under_by} under" if under_by >= 0 else f"{-under_by} over"
    return f"{_thrown(side.contest_dice, faces, [])}, which is {margin} {_number_to_be_under(side, side.goal)}"


def _in_skill(check: Check, foe: Side) -> str:
    return f", in {foe.skill}" if foe.skill not in ("", check.side.skill) else ""


def _rest_of_the_contest(check: Check, foe: Side, faces: Faces | None) -> str:
    return f"{_own_chance_of(foe, faces)} {_who_wins(check, foe)}"


def _own_chance_of(foe: Side, faces: Faces | None) -> str:
    """An opponent's part in a contest of own chances, before or after their throw."""
    check = foe.own_check
    if not faces:
        roll = foe.contest_dice.with_keep + _with(check.additions)
        return f"For {foe.skill}, {foe.name} rolls {roll}, needing {_goal(check)}."
    upset = _upset(check, *check.naturals_of(faces))
    thrown = _thrown(foe.contest_dice, faces, check.additions)
    return f"For {foe.skill}, {foe.name}’s {thrown}, and it needed {_goal(check)}.{upset}"


def _who_wins(check: Check, foe: Side) -> str:
    if check.resisted == Resisted.NEITHER:
        return "It is a tie unless just one succeeds."
    resisted, resisting = (check.side, foe) if check.resisted == Resisted.SIDE else (foe, check.side)
    if resisting.own_check.chance.own:
        return f"{resisted.name} wins by succeeding, or if both fail."
    return f"{resisted.name} wins only by succeeding."
