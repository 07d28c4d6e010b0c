"""Amending a roll: the same dice are judged again, with another modifier, chance or bonus."""

from collections import Counter
from dataclasses import dataclass, replace

from campaign import limits
from campaign.errors import Clash, Refusal
from campaign.models import Member
from campaign.wording import signed
from skills.rules import (
    Check,
    Dice,
    Faces,
    Side,
    Thrower,
    Visibility,
    at_difficulty,
    chance_for,
    decide_visibility,
    describe_check,
    fair_face,
    prepare_checks,
    read_modifier,
    visibility_of,
    with_result_thrown,
)
from skills.selectors import prompts
from skills.selectors.secrecy.rolls import result_of
from skills.services.checks import logged_rolls
from skills.services.checks.logged_rolls import LoggedRoll
from skills.services.writing.changes import Change, changing_log_only

NO_CHANCE_IN_A_CONTEST = "A contest has no chance or bonus to change."


@dataclass(frozen=True)
class Amendment:
    """What is None stays as it is. `add` moves the modifier from wherever it stands."""

    modifier: int | None = None
    add: int = 0
    reason: str | None = None
    chance: str | None = None
    hazard: bool | None = None
    bonus: int | None = None
    full_bonus: bool = False
    opponent_modifier: int | None = None


class _Throws:
    """Under the second-die rule, an amendment can call for a second die or do away with it.

    One throw may be in several rolls and calls, so any new die is thrown once for them all.
    """

    def __init__(self, thrower: Thrower) -> None:
        self.thrower = thrower
        self._refitted: dict[tuple[str, Dice, Faces], Faces] = {}

    def refitted(self, side: Side, dice: Dice, faces: Faces) -> Faces:
        key = (side.character or side.name, dice, faces)
        if key not in self._refitted:
            self._refitted[key] = dice.refitted(faces, self.thrower)
        return self._refitted[key]


def amend(*, member: Member, roll: str, amendment: Amendment, thrower: Thrower = fair_face) -> None:
    """A change to the roller's side holds against each opponent. A change to an opponent holds for all who met them."""
    member.require_referee("correct a roll")
    with changing_log_only(member) as change:
        chosen = logged_rolls.standing(member, roll)
        chosen.must_not_be_rerolled()
        if chosen.roll.referees_own:
            _must_change_only_the_modifier(amendment)
        whole_check = chosen.of_the_same_check()
        same_throw = {each.entry.pk for each in chosen.of_the_same_throw()}
        places = _places_of_opponents(whole_check)
        opponent = places.get(chosen.entry.pk)
        is_in_a_contest = not same_throw.isdisjoint(places)
        throws = _Throws(thrower)

        for each in whole_check:
            if each.is_void or each.roll.rerolled:
                continue
            check = each.roll.check
            if each.entry.pk in same_throw:
                is_seen_more_widely = chosen.is_secret and not each.is_secret
                own_amendment = _without_its_reason(amendment, chosen) if is_seen_more_widely else amendment
                check = _with_own_modifier(check, own_amendment)
            if each.entry.pk == chosen.entry.pk:
                retargeted = _with_target(change, check, amendment)
                if is_in_a_contest and retargeted != check:
                    raise Refusal(NO_CHANCE_IN_A_CONTEST, "chance")
                check = retargeted
            if places.get(each.entry.pk) == opponent:
                check = _with_opponent_modifier(check, amendment)
            _judge_again(change, each, check, whole_check, throws)

        if not change.journal.entries:
            raise Refusal("That changes nothing about the roll.")
        if opponent is not None and amendment.opponent_modifier is not None:
            _amend_unanswered(change, chosen.entry.batch, opponent, amendment.opponent_modifier, throws)


def change_difficulty(
    *, member: Member, roll: str, difficulty: str, corrections_seen: int | None = None, thrower: Thrower = fair_face
) -> None:
    """Judges the same dice again, for everyone in the check that this roll is part of, and for any yet to answer it.

    Steps add up, so a page says how many corrections of the roll it showed, and is refused if there are more now.
    """
    member.require_referee("correct a roll")
    with changing_log_only(member) as change:
        chosen = logged_rolls.standing(member, roll)
        if chosen.roll.referees_own:
            raise Refusal("The referee’s own roll has no difficulty. Change its modifier.")
        whole_check = chosen.of_the_same_check()
        standing = [each for each in whole_check if not (each.is_void or each.roll.rerolled)]
        if corrections_seen not in (None, len(chosen.roll.corrections)):
            raise Clash("That roll has been corrected since you saw it, so this tap did not count. Look at it again.")
        contests = {each.entry.subject: each.roll.check for each in whole_check if each.roll.check.opponent}
        throws = _Throws(thrower)
        for each in standing:
            check = _at_difficulty_on_its_dice(change, each.roll.check, contests.get(each.entry.subject), difficulty)
            _judge_again(change, each, check, whole_check, throws)
        if not change.journal.entries:
            raise Refusal("That changes nothing about the roll.")
        _change_difficulty_of_calls(change, chosen.entry.batch, difficulty)


def _at_difficulty_on_its_dice(change: Change, check: Check, contest: Check | None, difficulty: str) -> Check:
    if contest and not check.opponent:
        # This is what a player saw of their contest with someone hidden, so it takes the contest's step.
        side = at_difficulty(change.roster, contest, difficulty).side
        return replace(check, side=replace(check.side, modifier=side.modifier, reason=side.reason))
    changed = at_difficulty(change.roster, check, difficulty)
    _must_take_the_same_dice(check, changed, "difficulty")
    return changed


def _must_take_the_same_dice(check: Check, changed: Check, field: str) -> None:
    used, wanted = _dice_in_words(check), _dice_in_words(changed)
    if used != wanted:
        raise Refusal(f"This roll used {used}, and that {field} takes {wanted}. Overrule it, or void it.", field)


def _change_difficulty_of_calls(change: Change, batch: str, difficulty: str) -> None:
    for called in prompts.called_checks(change.campaign).filter(entry__batch=batch, waiting=True):
        decided = decide_visibility(change.roster, called.asked, is_call=True)
        try:
            (checks,) = prepare_checks(change.roster, decided)
        except Refusal:
            # This call cannot be answered as it stands, and its prompt says why.
            continue
        check = at_difficulty(change.roster, checks[0].check, difficulty)
        (attempt,) = called.asked.attempts
        entrant = replace(attempt.entrant, modifier=check.side.modifier, reason=check.side.reason)
        attempt = replace(attempt, entrant=entrant, chance=check.chance.text, difficulty="")
        called.asked = replace(called.asked, attempts=(attempt,))
        called.save(update_fields=["request"])
        shown = describe_check(checks[0].check, hide_target=decided.hide_target)
        looks_different = shown != describe_check(check, hide_target=decided.hide_target)
        if looks_different and decided.visibility in (Visibility.PUBLIC, Visibility.PRIVATE):
            change.touched.append(called.entry)


def _must_change_only_the_modifier(amendment: Amendment) -> None:
    if amendment != Amendment(modifier=amendment.modifier, add=amendment.add, reason=amendment.reason):
        raise Refusal("Only the modifier of the referee’s own roll can be changed. Void it, and roll another.")


def _places_of_opponents(rolls: list[LoggedRoll]) -> dict[int, int]:
    """For each contest, its opponent's place among the check's opponents. Everyone meets them in the same order."""
    met: Counter[str] = Counter()
    places = {}
    for each in rolls:
        if each.roll.check.opponent:
            places[each.entry.pk] = met[each.entry.subject]
            met[each.entry.subject] += 1
    return places


def _without_its_reason(amendment: Amendment, chosen: LoggedRoll) -> Amendment:
    """A new reason on a secret contest may name the hidden opponent, so the side that the player sees has none."""
    is_new = amendment.reason not in (None, chosen.roll.check.side.reason)
    return replace(amendment, reason="" if is_new else None)


def _with_own_modifier(check: Check, amendment: Amendment) -> Check:
    side = check.side
    modifier = side.modifier if amendment.modifier is None else amendment.modifier
    reason = side.reason if amendment.reason is None else limits.clean_line(amendment.reason, "reason")
    return replace(check, side=replace(side, modifier=read_modifier(modifier + amendment.add), reason=reason))


def _with_opponent_modifier(check: Check, amendment: Amendment) -> Check:
    if check.opponent is None or amendment.opponent_modifier is None:
        return check
    return replace(check, opponent=replace(check.opponent, modifier=read_modifier(amendment.opponent_modifier)))


def _with_target(change: Change, check: Check, amendment: Amendment) -> Check:
    if check.opponent:
        if amendment.chance or amendment.hazard or amendment.bonus is not None:
            raise Refusal(NO_CHANCE_IN_A_CONTEST, "chance")
        return check

    chance = check.chance
    hazard = check.hazard if amendment.hazard is None else amendment.hazard
    if amendment.chance is not None and amendment.chance != chance.text:
        chance = chance_for(change.roster, check.side, amendment.chance)
    elif hazard == check.hazard and _keeps_its_bonus(check, amendment):
        # The check stays under the rules that it was rolled by, which may have changed since.
        return check
    # The rank may roll other dice under the rules of today than it did then.
    side_today = replace(check.side, dice=change.rules.rung(check.side.rank).dice)
    _must_take_the_same_dice(check, replace(check, side=side_today, chance=chance), "chance")

    bonus = amendment.bonus
    if bonus is None and check.lowered and chance.dice and not amendment.full_bonus:
        bonus = check.bonus
    return change.rules.check(check.side, chance, hazard=hazard, bonus=bonus)


def _keeps_its_bonus(check: Check, amendment: Amendment) -> bool:
    if amendment.bonus is None:
        return not (amendment.full_bonus and check.lowered)
    return amendment.bonus == check.bonus


def _dice_in_words(check: Check) -> str:
    """A second die is left out, since one can be thrown or set aside."""
    return "no dice" if check.chance.automatic else (check.chance.dice or check.side.dice).plain


def _judge_again(
    change: Change, logged: LoggedRoll, check: Check, whole_check: list[LoggedRoll], throws: _Throws
) -> None:
    old = logged.roll
    what = _differences(old.check, check)
    if not what:
        return
    faces = throws.refitted(check.side, check.dice, old.faces) if check.dice else old.faces
    foe = check.opponent
    their_faces = throws.refitted(foe, foe.contest_dice, old.their_faces) if foe else ()
    outcome = old.outcome if old.overruled or old.referees_own else check.outcome(faces, their_faces)
    was = f"; it was a {old.outcome}" if old.outcome and old.outcome != outcome else ""
    new = replace(
        old,
        check=check,
        faces=faces,
        their_faces=their_faces,
        outcome=outcome,
        corrections=(*old.corrections, f"Changed {what}{was}"),
    )
    new = replace(new, results=with_result_thrown(new.results, new.total or 0, throws.thrower))
    logged.save(new)

    to_players = logged.looks_different_to_players(new)
    if to_players and new.hide_target:
        words = "amended"
        outcome = result_of(new, secrets=False).outcome
    else:
        words = f"amended ({what})"
    if outcome:
        words += f", and is {'still ruled ' if new.overruled else ''}a {outcome}"
    elif new.verdict:
        words += f", and gives: {new.verdict}"
    logged.tell(change, words, whole_check, to_players=to_players)
    if new.comes_up != old.comes_up:
        logged.settle_followers(change, comes_up=new.comes_up)


def _differences(old: Check, new: Check) -> str:
    def parts(check: Check) -> dict[str, str]:
        return {
            "modifier": f"{signed(check.side.modifier)} {check.side.reason}".strip(),
            "chance": (check.chance.text or "the usual") + (" hazard" if check.hazard else ""),
            "bonus": signed(check.bonus),
            "opponent’s modifier": signed(check.opponent.modifier) if check.opponent else "",
        }

    was = parts(old)
    return ", ".join(f"{name} from {was[name]} to {now}" for name, now in parts(new).items() if now != was[name])


def _amend_unanswered(change: Change, batch: str, place: int, modifier: int, throws: _Throws) -> None:
    """Those who have yet to answer a call will meet the same throw, with its new modifier."""
    for called in prompts.called_checks(change.campaign).filter(entry__batch=batch):
        opponents = list(called.asked.opponents)
        opponent = opponents[place]
        if opponent.thrown is None:
            continue
        side = replace(opponent.thrown.side, modifier=modifier)
        faces = throws.refitted(side, side.contest_dice, opponent.thrown.faces)
        thrown = replace(opponent.thrown, side=side, faces=faces)
        opponents[place] = replace(opponent, modifier=modifier, thrown=thrown)
        called.asked = replace(called.asked, opponents=tuple(opponents))
        called.save(update_fields=["request"])

        decided = decide_visibility(change.roster, called.asked, is_call=True)
        seen = visibility_of(decided, decided.opponents[place])
        player_sees_odds = seen in (Visibility.PUBLIC, Visibility.PRIVATE) and not decided.hide_target
        if called.waiting and player_sees_odds:
            change.touched.append(called.entry)
