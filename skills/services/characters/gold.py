"""Purses."""

from campaign import limits
from campaign.errors import Refusal
from campaign.models import Member
from skills.models import Character, Kind
from skills.models.stored_changes import StoredPurse
from skills.rules import EventKind, Sheet, must_afford, past_day
from skills.services.writing.changes import Change, changing_campaign


def record(*, member: Member, character: str, amount: int, reason: str = "", day: int | None = None) -> None:
    """Gold gained, or with a negative amount spent."""
    backdated = day not in (None, member.campaign.day)
    with changing_campaign(member, check_conflicts=backdated) as change:
        sheet = change.own_sheet(character, "keep gold")
        if backdated:
            member.require_referee("backdate gold")
        if sheet.gold is None:
            raise Refusal(f"{sheet.name}’s gold is kept on paper. Give a starting purse first.", "amount")
        limits.within(amount, "amount", -limits.GOLD, limits.GOLD)
        if amount == 0:
            raise Refusal("Give an amount other than 0.", "amount")
        must_afford(sheet, -amount, "amount")
        limits.within(max(sheet.gold + amount, 0), "gold", 0, limits.GOLD)
        _pay(change, sheet, amount, limits.clean_line(reason, "reason", limits.NOTE), past_day(day, change.today))


def set_purse(change: Change, sheet: Sheet, gold: int | None) -> None:
    """Makes the purse this much. None leaves gold to paper, and a number takes it up again."""
    if gold == sheet.gold:
        return
    if gold is not None:
        limits.within(gold, "gold", 0, limits.GOLD)
    if gold is not None and sheet.gold is not None:
        _pay(change, sheet, gold - sheet.gold, "", change.today)
        return
    on_record = sum(payment.amount for payment in change.party.payments(sheet.id))
    if gold is None:
        opening_gold = None
        where = f"on paper, starting from {sheet.gold:,} gp"
    else:
        opening_gold = gold - on_record
        where = f"here, starting from {gold:,} gp"
    Character.objects.filter(pk=sheet.character.pk).update(opening_gold=opening_gold)
    replaced = StoredPurse(was=sheet.character.opening_gold)
    change.write_about(sheet, Kind.PURSE, f"{sheet.name}’s gold is now kept {where}.", data=replaced.as_json())


def _pay(change: Change, sheet: Sheet, amount: int, reason: str, day: int) -> None:
    says = f"{sheet.name} {'gains' if amount > 0 else 'spends'} {abs(amount):,} gp"
    if reason:
        says += f" ({reason})"
    entry = change.write_about(sheet, Kind.GOLD, says, *change.sentence_ending(day))
    change.record_event(entry, sheet, EventKind.GOLD, day, amount=amount, reason=reason)
