"""Checks in words: how one was read before the roll, and its arithmetic after."""

from fractions import Fraction

from campaign.wording import and_list, signed
from skills.rules.checks.chances import Chance, Term
from skills.rules.checks.dice import Dice, Faces
from skills.rules.checks.odds import Odds
from skills.rules.checks.verdict import Check, Outcome, Side, sum_of


def describe_check(check: Check, their_faces: Faces | None = None, *, hide_target: bool = False) -> str:
    """What will be rolled, and against what. `their_faces` are the opponent's, if they have thrown."""
    if check.dice is None:
        return "No roll needed" if hide_target else f"{check.chance.label}: no roll needed"
    own = check.dice.with_keep + _terms(check.additions)
    if hide_target:
        return f"{own} against a hidden target"
    foe = check.opponent
    if foe and their_faces:
        return f"{_contest_roll(check.side)} against {foe.name}, whose {_contest_throw(foe, their_faces)}"
    if foe:
        return f"{_contest_roll(check.side)} against {foe.name}’s {_contest_roll(foe)}"
    if check.number is None:
        return f"{own}, for a total{_help_to_come(check)}"
    return f"{own} {_goal(check)}{_second_die_rule(check)}{_source(check)}"


def describe_roll(check: Check, faces: Faces, their_faces: Faces, *, hide_target: bool = False) -> str:
    """Such as `d8 shows 6, +2 DEX, −2 dry leaves = 6 against 5+`."""
    if check.dice is None:
        return describe_check(check, hide_target=hide_target)
    own = _thrown(check.dice, faces, check.additions)
    if hide_target:
        return f"{own} against a hidden target"
    why = _upset(check, *check.naturals_of(faces, their_faces))
    if foe := check.opponent:
        return f"{_contest_throw(check.side, faces)} against {foe.name}’s {_contest_throw(foe, their_faces)}{why}"
    if check.number is None:
        return f"{own}{_help_to_come(check)}"
    return f"{own} {_goal(check)}{_second_die_rule(check) or why}{_source(check)}"


def chance_in_short(check: Check) -> str:
    """A chance that has its own dice as a sheet shows it, with all its help counted: `41%`, `3-in-6` or `2d6 8+`."""
    dice = check.chance.dice
    assert dice and check.number is not None, "Only a chance with dice and a number has a short form."
    natural_needed = check.number - sum_of(check.additions)
    if not check.rolls_low:
        return f"{dice.plain} {_number(natural_needed)}+"
    if dice.count > 1:
        return f"{dice.plain} ≤ {_number(natural_needed)}"
    if dice.sides == 100:
        return f"{max(natural_needed, 0)}%"
    return f"{max(natural_needed, 0)}-in-{dice.sides}"


def percent(chance: Fraction) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    whole = int(chance * 100 + Fraction(1, 2))
    if 0 < chance < 1 and whole in (0, 100):
        return "over 99%" if whole else "under 1%"
    return f"{whole}%"


def odds_in_words(odds: Odds | None) -> str:
    if odds is None:
        return ""
    if odds.success == 1:
        return "cannot fail"
    success = f"{percent(odds.success)} ({odds.success})" if odds.success else "cannot succeed"
    return f"{success}, tie {percent(odds.tie)} ({odds.tie})" if odds.tie else success


def _terms(terms: list[Term]) -> str:
    return "".join(f", {signed(term.amount)} {term.label}".rstrip() for term in terms)


def _number(number: int) -> str:
    return str(number).replace("-", "−")


def _printed(chance: Chance) -> str:
    return f"{chance.label} {_number(chance.number or 0)}".strip()


def _working(chance: Chance, shifts: list[Term]) -> str:
    """How a number was arrived at, where that is not plain."""
    return f" ({_printed(chance)}{_terms(shifts)})" if shifts or chance.label else ""


def _goal(check: Check) -> str:
    """Such as `against Hard 9+`, or `needing 65 or less (50, +15 skilled)`."""
    chance = check.chance
    if not (chance.low or check.hazard):
        return f"against {_printed(chance)}+"
    span = f"{_number(check.number or 0)} or {'less' if chance.low else 'more'}{_working(chance, check.shifts)}"
    return f"against a hazard on {span}" if check.hazard else f"needing {span}"


def _help_to_come(check: Check) -> str:
    """Rolling low, help moves the number, so a roll that has no number can only report it."""
    return f", with{_terms(check.shifts).removeprefix(',')} to the number" if check.shifts else ""


def _source(check: Check) -> str:
    return f"; {check.chance.own.words}" if check.chance.own else ""


def _second_die_rule(check: Check) -> str:
    worst, best = check.extremes(check.side.dice)
    if check.foregone == Outcome.SUCCESS:
        return f"; it fails only if both dice show {worst}"
    if check.foregone == Outcome.FAILURE:
        return f"; it succeeds only if both dice show {best}"
    return ""


def _upset(check: Check, natural: int, theirs: int) -> str:
    """Names the rule about natural totals, where one decided the roll."""
    outcome = check.by_the_dice_alone(natural, theirs)
    if outcome is None:
        return ""
    if check.opponent:
        is_plain_die = check.side.dice.kept == 1 and not check.rolls_low
        return "; a top face beats a 1" if is_plain_die else "; the best roll beats the worst"
    if outcome == check.by_the_numbers(natural):
        return ""
    return f"; a natural {natural} always {'succeeds' if outcome == Outcome.SUCCESS else 'fails'}"


def _thrown(dice: Dice, faces: Faces, additions: list[Term]) -> str:
    total = dice.natural(faces) + sum_of(additions)
    shown = f"{dice.with_keep} shows {and_list([str(face) for face in faces])}{_terms(additions)}"
    return f"{shown} = {_number(total)}" if additions or len(faces) > 1 else shown


def _number_to_be_under(side: Side, goal: Chance) -> str:
    return _number((goal.number or 0) + sum_of(side.help)) + _working(goal, side.help)


def _contest_roll(side: Side) -> str:
    if side.goal is None:
        return side.dice.with_keep + _terms(side.help)
    return f"{side.dice.with_keep} under {_number_to_be_under(side, side.goal)}"


def _contest_throw(side: Side, faces: Faces) -> str:
    if side.goal is None:
        return _thrown(side.dice, faces, side.help)
    under_by = side.contest_score(side.dice.natural(faces))
    margin = f"{under_by} under" if under_by >= 0 else f"{-under_by} over"
    return f"{_thrown(side.dice, faces, [])}, {margin} {_number_to_be_under(side, side.goal)}"
