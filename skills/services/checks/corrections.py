"""The referee's last word on a roll: overrule it, void or restore it, reveal it, or roll a tie again."""

from dataclasses import replace

from campaign.errors import Refusal
from campaign.models import Audience, Entry, Member
from skills.models import Kind
from skills.rules import (
    Attempt,
    CheckRequest,
    Entrant,
    Outcome,
    Side,
    Thrower,
    Visibility,
    decide_visibility,
    fair_face,
)
from skills.selectors.parties import roster_of
from skills.selectors.secrecy.rolls import result_of, roll_columns, roll_content
from skills.services.checks import asked_checks, logged_rolls, resolving
from skills.services.checks.logged_rolls import LoggedRoll
from skills.services.writing.changes import Change, changing_log_only


def overrule(*, member: Member, roll: str, outcome: Outcome) -> None:
    """Also how a tie is awarded. A ruling stands through any later amendment."""
    member.require_referee("correct a roll")
    with changing_log_only(member) as change:
        logged = logged_rolls.standing(member, roll)
        logged.must_not_be_rerolled()
        made = logged.roll
        if made.referees_own:
            raise Refusal("The referee’s own roll is no success or failure. Change its modifier, or void it.")
        if outcome in (made.outcome, Outcome.TIE):
            raise Refusal("Overrule a roll as a success or a failure, whichever it is not.", "outcome")
        verb = "awarded" if made.outcome == Outcome.TIE else "overruled"
        was = f"; it was a {made.outcome}" if made.outcome else ""
        corrections = (*made.corrections, f"{verb.capitalize()} as a {outcome}{was}")
        ruled = replace(made, outcome=outcome, overruled=True, corrections=corrections)
        logged.save(ruled)
        to_players = logged.looks_different_to_players(ruled)
        logged.tell(change, f"{verb} as a {outcome}", logged.of_the_same_check(), to_players=to_players)
        if ruled.comes_up != made.comes_up:
            logged.settle_followers(change, comes_up=ruled.comes_up)


def void(*, member: Member, roll: str) -> None:
    member.require_referee("correct a roll")
    with changing_log_only(member) as change:
        logged = logged_rolls.standing(member, roll)
        standing = [each for each in logged.of_the_same_throw() if not each.is_void]
        note = logged_rolls.tell_of_throw(change, standing, "void")
        Entry.objects.filter(pk__in=[each.entry.pk for each in standing]).update(voided_by=note)
        logged.settle_followers(change, comes_up=False)
        _mark_tie(change, logged, rerolled=False)
        asked_checks.review(change, logged.entry.batch, tell_players=not logged.is_blind)


def restore(*, member: Member, roll: str) -> None:
    """Takes back the voiding of a roll."""
    member.require_referee("correct a roll")
    with changing_log_only(member) as change:
        logged = logged_rolls.any_roll(member, roll)
        if not logged.is_void:
            raise Refusal("That roll is not void.")
        voided = [each for each in logged.of_the_same_throw() if each.is_void]
        _mark_tie(change, logged, rerolled=True)
        logged_rolls.tell_of_throw(change, voided, "restored")
        Entry.objects.filter(pk__in=[each.entry.pk for each in voided]).update(voided_by=None)
        logged.settle_followers(change, comes_up=logged.roll.comes_up)
        asked_checks.review(change, logged.entry.batch)


def _mark_tie(change: Change, rematch: LoggedRoll, *, rerolled: bool) -> None:
    """A tie is open again for as long as the roll that settled it is void."""
    if not rematch.roll.rematch_of:
        return
    tie = logged_rolls.any_roll(change.member, rematch.roll.rematch_of)
    if rerolled and (tie.roll.rerolled or tie.roll.outcome != Outcome.TIE):
        raise Refusal("That roll was to settle a tie, which has been settled another way since.")
    changed = replace(tie.roll, rerolled=rerolled)
    tie.save(changed)
    if tie.looks_different_to_players(changed):
        change.touched.append(tie.entry)


def reveal(*, member: Member, roll: str) -> None:
    """Shows the whole roll to the whole table, even the name of a character who stays hidden.

    Of the referee's own roll that took a hidden character's modifier, it shows only the result.
    """
    member.require_referee("correct a roll")
    with changing_log_only(member) as change:
        logged = logged_rolls.standing(member, roll)
        involves_the_hidden = any(change.roster.characters[id].hidden for id in logged.roll.check.characters)
        shows_result_alone = logged.roll.referees_own and involves_the_hidden
        made = replace(logged.roll, visibility=Visibility.PUBLIC, hide_target=shows_result_alone)
        if made == logged.roll and shows_result_alone:
            raise Refusal("Everyone can see that roll’s result. Its arithmetic has a hidden character’s modifier.")
        if made == logged.roll:
            raise Refusal("Everyone can see all of that roll already.")
        columns = roll_columns(made)
        if involves_the_hidden:
            columns["audience"] = Audience.REVEALED
        Entry.objects.filter(pk=logged.entry.pk).update(**columns)
        content = roll_content(made)
        about = {name: value for name, value in columns.items() if name not in content}
        change.journal.write(Kind.CORRECTION, f"Revealed: {result_of(made, secrets=False).text}", **about)


def reroll_tie(*, member: Member, roll: str, thrower: Thrower = fair_face) -> list[Entry]:
    """Players who could not see the tie do not see it rolled again, since that would tell them of it."""
    member.require_referee("correct a roll")
    with changing_log_only(member) as change:
        logged = logged_rolls.standing(member, roll)
        made = logged.roll
        if made.outcome != Outcome.TIE or made.rerolled:
            raise Refusal("Only a tie that still stands is rolled again.")
        logged.save(replace(made, rerolled=True))
        unseen = made.hide_target or logged.is_blind
        occasion = resolving.Occasion(by_player=made.by_player, referees_only=unseen, rematch_of=logged.entry.uid)
        return resolving.throw_and_log(change, change.roster, _rematch(member, logged), occasion, thrower)


def _rematch(member: Member, tie: LoggedRoll) -> CheckRequest:
    roster = roster_of(member)
    made = tie.roll
    side, opponent = made.check.side, made.check.opponent
    # The entry's topic follows a renamed skill, while the roll keeps the name that it had.
    renamed = roster.skill_named(tie.entry.topic)

    def entrant_for(each: Side) -> Entrant:
        entrant = Entrant.of(each)
        return replace(entrant, skill=renamed.name) if renamed.id and each.skill == side.skill else entrant

    opponents = (entrant_for(opponent),) if opponent else ()
    attempts = (Attempt(entrant_for(side)),)
    again = CheckRequest(attempts, opponents, made.visibility, made.hide_target, opens_marks=True, name=made.name)
    return decide_visibility(roster, again)
