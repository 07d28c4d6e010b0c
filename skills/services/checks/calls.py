"""Checks that the referee calls for, and their answers."""

from collections.abc import Mapping
from dataclasses import replace

from campaign import limits
from campaign.errors import Forbidden, Refusal
from campaign.models import Audience, Entry, Member
from campaign.wording import name_key
from skills.models import AskedCheck, CalledCheck, Kind
from skills.models.stored import REQUEST_JSON
from skills.rules import (
    Attempt,
    Check,
    CheckRequest,
    Faces,
    Thrower,
    Visibility,
    decide_visibility,
    fair_face,
    prepare_checks,
    visibility_of,
    with_opponents_thrown,
)
from skills.selectors import parties, prompts
from skills.selectors.secrecy.entries import find_entry
from skills.selectors.secrecy.rolls import AUDIENCES
from skills.services.checks import asked_checks, resolving
from skills.services.writing import pending
from skills.services.writing.changes import Change, changing_log_only


def call_for_check(*, member: Member, request: CheckRequest, thrower: Thrower = fair_face) -> list[Entry]:
    """Asks each character for their own roll. Any opponents throw now, so everyone's odds are against that throw."""
    member.require_referee("call for a check")
    if any(attempt.entrant.faces is not None for attempt in request.attempts):
        raise Refusal("The dice of a called check come with its answer. Leave them blank.", "faces")
    with changing_log_only(member) as change:
        decided = decide_visibility(change.roster, request, is_call=True)
        if decided.visibility == Visibility.SECRET and not all(each.entrant.hidden for each in decided.attempts):
            advice = "Call it blind, or roll it in secret."
            raise Refusal(f"A player who is asked to roll knows of it. {advice}", "visibility")
        thrown = with_opponents_thrown(change.roster, decided, thrower)
        prepared = prepare_checks(change.roster, thrown)
        asked_checks.remember(change, decided, AskedCheck.Manner.CALLED)
        return [
            _call_on(change, thrown, attempt, checks[0].check)
            for attempt, checks in zip(decided.attempts, prepared, strict=True)
        ]


def _call_on(change: Change, request: CheckRequest, attempt: Attempt, check: Check) -> Entry:
    side = check.side
    sheet = change.roster.sheet(side.character)
    if not sheet.in_play:
        raise Refusal(f"{sheet.name} is {sheet.status}, and cannot answer a call.", "character")
    visibility = visibility_of(request, attempt.entrant)
    entry = change.journal.write(
        Kind.CALL,
        f"{side.name} is asked for {side.skill}.",
        audience=AUDIENCES[visibility],
        subject=side.character,
        topic=name_key(side.skill),
    )
    part = replace(
        request,
        attempts=(replace(attempt, entrant=replace(attempt.entrant, skill=side.skill)),),
        for_anyone=None,
        visibility=visibility,
        # The skill's mark has had its say, so a later change to it leaves the call as it is.
        opens_marks=True,
        note=limits.clean_line(request.note, "note", limits.NOTE),
    )
    CalledCheck.objects.create(
        campaign=change.campaign, entry=entry, character_id=sheet.character.pk, request=REQUEST_JSON.write(part)
    )
    return entry


def answer_call(*, member: Member, call: str, faces: Faces | None = None, thrower: Thrower = fair_face) -> list[Entry]:
    """Rolls one character's part exactly as it was called. Some of the entries may be secrets."""
    with changing_log_only(member) as change:
        entry = find_entry(member, call, Kind.CALL)
        change.own_sheet(entry.subject, "answer")
        called = prompts.called_checks(change.campaign).filter(entry=entry, waiting=True).first()
        if called is None:
            raise Refusal("That call has been answered or withdrawn already.")
        if faces is not None and called.asked.visibility == Visibility.BLIND and not member.is_referee:
            raise Forbidden("A blind roll is made by the server, so that you do not see it.", "faces")
        if not member.is_referee:
            asked_checks.remember(change, called.asked, AskedCheck.Manner.ANSWERED)
        return _answer(change, called, faces, thrower)


def roll_the_rest(
    *, member: Member, batch: str, faces_by_call: Mapping[str, Faces] | None = None, thrower: Thrower = fair_face
) -> list[Entry]:
    """Answers for everyone who has yet to. The server rolls for those who have no real dice in `faces_by_call`."""
    member.require_referee("roll for the rest")
    real_dice = faces_by_call or {}
    with changing_log_only(member) as change:
        unanswered = _unanswered(change, batch)
        if set(real_dice) - {called.entry.uid for called in unanswered}:
            raise Refusal("You typed dice for someone who is no longer waiting, so nothing was rolled. Look again.")
        entries = []
        for called in unanswered:
            # The answer before this one may have had the opponents throw.
            called.refresh_from_db(fields=["request"])
            entries += _answer(change, called, real_dice.get(called.entry.uid), thrower)
        return entries


def withdraw_call(*, member: Member, batch: str) -> None:
    member.require_referee("withdraw a call")
    with changing_log_only(member) as change:
        unanswered = _unanswered(change, batch)
        note = change.journal.write(Kind.CORRECTION, "A call is withdrawn.", audience=Audience.REFEREES)
        change.touched += pending.withdraw(unanswered, by=note)
        asked_checks.review(change, batch)


def _unanswered(change: Change, batch: str) -> list[CalledCheck]:
    unanswered = list(prompts.called_checks(change.campaign).filter(entry__batch=batch, waiting=True))
    if not unanswered:
        raise Refusal("Nobody has that call left to answer.")
    return unanswered


def _answer(change: Change, called: CalledCheck, faces: Faces | None, thrower: Thrower) -> list[Entry]:
    roster = parties.roster_for(change.campaign, secrets=True)
    decided = decide_visibility(roster, called.asked, is_call=True)
    request = with_opponents_thrown(roster, decided, thrower)
    if request != decided:
        # Opponents who had yet to throw have now done so, for everyone who was called.
        for part in CalledCheck.objects.filter(campaign=change.campaign, entry__batch=called.entry.batch):
            part.asked = replace(part.asked, opponents=request.opponents)
            part.save(update_fields=["request"])
    (attempt,) = request.attempts
    entrant = replace(attempt.entrant, faces=faces)
    request = replace(request, attempts=(replace(attempt, entrant=entrant),))
    occasion = resolving.Occasion(by_player=True, call=called.entry.batch)
    entries = resolving.throw_and_log(change, roster, request, occasion, thrower)
    pending.close(called, by=entries[0])
    return entries
