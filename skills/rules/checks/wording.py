"""Checks in words: how one was read before the roll, and its arithmetic after."""

from fractions import Fraction

from campaign.wording import and_list, signed
from skills.rules.checks.dice import Dice, Faces
from skills.rules.checks.verdict import Check, Odds, Term


def _terms(terms: list[Term]) -> str:
    return "".join(f", {signed(term.amount)} {term.label}".rstrip() for term in terms)


def _number(number: int) -> str:
    return str(number).replace("-", "−")


def goal(check: Check) -> str:
    """Such as `against Hard 9+`, or `needing 65 or less (50, +15 skilled)`."""
    chance, number = check.chance, check.number
    if number is None:
        return ""
    printed = f"{chance.label} {chance.number}".strip()
    if not (chance.low or check.hazard):
        return f"against {printed}+"
    working = f" ({printed}{_terms(check.shifts)})" if check.shifts or chance.label else ""
    span = f"{_number(number)} or {'less' if chance.low else 'more'}{working}"
    return f"against a hazard on {span}" if check.hazard else f"needing {span}"


def describe_check(check: Check, their_faces: Faces | None = None, *, hide_target: bool = False) -> str:
    """What will be rolled, and against what. `their_faces` are the opponent's, if they have thrown."""
    if check.dice is None:
        return "No roll needed" if hide_target else f"{check.chance.label}: no roll needed"
    own = check.dice.plain + _terms(check.additions)
    if hide_target:
        return f"{own} against a hidden target"
    if foe := check.opponent:
        if their_faces:
            return f"{own} against {foe.name}, whose {_thrown(foe.dice, their_faces, foe.additions)}"
        return f"{own} against {foe.name}’s {foe.dice.plain}{_terms(foe.additions)}"
    return f"{own} {goal(check)}" if check.number is not None else f"{own}, for a total"


def _thrown(dice: Dice, faces: Faces, terms: list[Term]) -> str:
    total = sum(faces) + sum(term.amount for term in terms)
    shown = f"{dice.plain} shows {and_list([str(face) for face in faces])}{_terms(terms)}"
    return f"{shown} = {_number(total)}" if terms or len(faces) > 1 else shown


def describe_roll(check: Check, faces: Faces, their_faces: Faces, *, hide_target: bool = False) -> str:
    """Such as `d8 shows 6, +2 DEX, −2 dry leaves = 6 against 5+`."""
    if check.dice is None:
        return describe_check(check, hide_target=hide_target)
    own = _thrown(check.dice, faces, check.additions)
    if hide_target:
        return f"{own} against a hidden target"
    if foe := check.opponent:
        why = "; a top face beats a 1" if check.by_top_face(sum(faces), sum(their_faces)) else ""
        return f"{own} against {foe.name}’s {_thrown(foe.dice, their_faces, foe.additions)}{why}"
    return f"{own} {goal(check)}".strip()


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
