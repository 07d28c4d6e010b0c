"""The referee's last word on a roll: amend, overrule, void, reveal, or roll a tie again."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from campaign import limits
from campaign.errors import Refusal
from campaign.models import Audience, Entry, Member
from skills.models import Kind
from skills.models.kinds import ROLL_DATA, stored
from skills.reading.lines import result_of
from skills.reading.visibility import find, visible
from skills.rules.basics import Outcome, signed
from skills.rules.checks import Check
from skills.rules.dice import Thrower, fair_face
from skills.rules.requests import read_modifier
from skills.rules.rolls import Roll, Visibility
from skills.services import rolls
from skills.services.changes import Change, logging


@contextmanager
def _correcting(member: Member, id: str) -> Iterator[tuple[Change, Entry, Roll]]:
    member.must_referee("correct a roll")
    with logging(member) as change:
        entry = find(member, id, Kind.ROLL)
        if entry.voided_by_id:
            raise Refusal("That roll is void.")
        yield change, entry, ROLL_DATA.validate_python(entry.data)


def _same_dice(member: Member, entry: Entry) -> list[tuple[Entry, Roll]]:
    """One throw stands against each watcher, so what befalls it befalls them all. A secret's fate stays secret."""
    found = visible(member).filter(kind=Kind.ROLL, batch=entry.batch, subject=entry.subject, voided_by=None)
    found = found.filter(audience=Audience.REFEREES) if entry.audience == Audience.REFEREES else found
    return [(each, ROLL_DATA.validate_python(each.data)) for each in found.order_by("pk")]


def _note(change: Change, entry: Entry, made: Roll, what: str) -> Entry:
    """The entry that tells of a correction goes to those who can see the dice, and never names a hidden target."""
    side = made.check.side
    return change.pen.write(
        Kind.CORRECTION,
        f"{side.name}’s {side.skill} roll is {what}.",
        audience=Audience.REFEREES if made.visibility == Visibility.BLIND else entry.audience,
        subject=entry.subject,
        other=entry.other,
        topic=entry.topic,
    )


def _save(entry: Entry, made: Roll) -> None:
    entry.data = stored(made)
    entry.save(update_fields=["data"])


def amend(
    *,
    member: Member,
    roll: str,
    modifier: int | None = None,
    add: int = 0,
    reason: str | None = None,
    chance: str | None = None,
    hazard: bool | None = None,
    bonus: int | None = None,
    opponent_modifier: int | None = None,
) -> None:
    """Judges the same dice again. `add` moves the modifier from wherever it stands."""
    with _correcting(member, roll) as (change, entry, made):
        side = made.check.side
        modifier = read_modifier((side.modifier if modifier is None else modifier) + add)
        reason = side.reason if reason is None else limits.line(reason, "reason")
        for each, old in _same_dice(member, entry):
            check = replace(old.check, side=replace(old.check.side, modifier=modifier, reason=reason))
            if each.pk == entry.pk:
                check = _retargeted(change, check, chance, hazard, bonus, opponent_modifier)
            if not (what := _differences(old.check, check)):
                continue
            overruled = (
                old.overruled and replace(check, side=replace(check.side, reason=old.check.side.reason)) == old.check
            )
            outcome = old.outcome if overruled else check.verdict(sum(old.faces), sum(old.their_faces))
            was = f"; it was a {old.outcome}" if old.outcome and old.outcome != outcome else ""
            corrections = (*old.corrections, f"Changed {what}{was}")
            _save(each, replace(old, check=check, outcome=outcome, overruled=overruled, corrections=corrections))
            now = f", and is a {outcome}" if outcome else ""
            _note(change, each, old, "amended" + ("" if old.hide_target else f" ({what})") + now)
        if not change.pen.entries:
            raise Refusal("That changes nothing about the roll.")


def _retargeted(
    change: Change, check: Check, chance: str | None, hazard: bool | None, bonus: int | None, theirs: int | None
) -> Check:
    if check.opponent:
        if chance or hazard or bonus is not None:
            raise Refusal("A contest has no chance or bonus to change.", "chance")
        modifier = check.opponent.modifier if theirs is None else read_modifier(theirs)
        return replace(check, opponent=replace(check.opponent, modifier=modifier))
    scores = change.roster.characters[check.side.character].scores
    read = check.chance if chance in (None, check.chance.text) else change.rules.read_chance(chance or "", scores)
    old, new = (dice.plain if dice else "no dice" for dice in (check.dice, replace(check, chance=read).dice))
    if old != new:
        raise Refusal(f"This roll used {old}, and that chance takes {new}. Overrule it, or void it.", "chance")
    bonus = check.bonus if bonus is None and check.lowered and read.dice else bonus
    return change.rules.check(check.side, read, hazard=check.hazard if hazard is None else hazard, bonus=bonus)


def _differences(old: Check, new: Check) -> str:
    def parts(check: Check) -> dict[str, str]:
        return {
            "modifier": f"{signed(check.side.modifier)} {check.side.reason}".strip(),
            "chance": (check.chance.text or "none") + (" hazard" if check.hazard else ""),
            "bonus": signed(check.bonus),
            "opponent’s modifier": signed(check.opponent.modifier) if check.opponent else "",
        }

    was = parts(old)
    return ", ".join(f"{name} from {was[name]} to {now}" for name, now in parts(new).items() if now != was[name])


def overrule(*, member: Member, roll: str, outcome: Outcome) -> None:
    """Also how a tie is awarded."""
    with _correcting(member, roll) as (change, entry, made):
        if outcome in (made.outcome, Outcome.TIE):
            raise Refusal("Overrule a roll as a success or a failure, whichever it is not.", "outcome")
        verb = "awarded" if made.outcome == Outcome.TIE else "overruled"
        correction = f"{verb.capitalize()} as a {outcome}" + (f"; it was a {made.outcome}" if made.outcome else "")
        _save(entry, replace(made, outcome=outcome, overruled=True, corrections=(*made.corrections, correction)))
        _note(change, entry, made, f"{verb} as a {outcome}")


def void(*, member: Member, roll: str) -> None:
    with _correcting(member, roll) as (change, entry, _):
        for each, made in _same_dice(member, entry):
            Entry.objects.filter(pk=each.pk).update(voided_by=_note(change, each, made, "void"))


def reveal(*, member: Member, roll: str) -> None:
    """Shows the whole roll to the whole table, even the name of a character who stays hidden."""
    with _correcting(member, roll) as (change, entry, made):
        if made.visibility == Visibility.PUBLIC and not made.hide_target:
            raise Refusal("Everyone can see all of that roll already.")
        made = replace(made, visibility=Visibility.PUBLIC, hide_target=False)
        columns = rolls.columns(made)
        if any(change.roster.characters[id].hidden for id in made.check.characters):
            columns["audience"] = Audience.REVEALED
        Entry.objects.filter(pk=entry.pk).update(**columns)
        del columns["data"]
        change.pen.write(Kind.CORRECTION, f"Revealed: {result_of(made, secrets=False).text}.", **columns)


def reroll_tie(*, member: Member, roll: str, thrower: Thrower = fair_face) -> list[Entry]:
    with _correcting(member, roll) as (change, entry, made):
        if made.outcome != Outcome.TIE or made.rerolled:
            raise Refusal("Only a tie that still stands is rolled again.")
        _save(entry, replace(made, rerolled=True))
        occasion = rolls.Occasion(by_player=made.by_player)
        return rolls.record(change, change.roster, rolls.request_of(change.roster, [entry]), occasion, thrower)
