"""Purses: gold that is gained, spent and given."""

from collections.abc import Sequence

from campaign import limits
from campaign.errors import Refusal
from campaign.journal.sentences import SentencePart, unless_hidden
from campaign.models import Member
from skills.models import Character, Kind
from skills.models.entry_data import StoredGift, StoredPurse
from skills.rules import EventKind, Sheet, must_afford, past_day
from skills.services.writing.changes import Change, changing_campaign


def record(
    *, member: Member, character: str, amount: int, reason: str = "", day: int | None = None, for_xp: bool = False
) -> None:
    """Gold gained, or with a negative amount spent. `for_xp` marks it as found, or as spent, for experience."""
    with changing_campaign(member, check_conflicts=_is_backdated(member, day)) as change:
        sheet = change.own_sheet(character, "keep gold")
        day = _day_of_payment(change, day)
        if sheet.gold is None:
            raise Refusal(f"{sheet.name}’s gold is kept on paper. Give a starting purse first.", "amount")
        limits.within(amount, "amount", -limits.GOLD, limits.GOLD)
        if amount == 0:
            raise Refusal("Give an amount other than 0.", "amount")
        must_afford(sheet, -amount, "amount")
        limits.within(max(sheet.gold + amount, 0), "gold", 0, limits.GOLD)
        pay(change, sheet, amount, limits.clean_line(reason, "reason", limits.NOTE), day, for_xp=for_xp)


def give(*, member: Member, giver: str, taker: str, amount: int, reason: str = "", day: int | None = None) -> str:
    """Each side has its own entry. To someone who cannot see the other character, it reads as a plain payment."""
    with changing_campaign(member, check_conflicts=_is_backdated(member, day)) as change:
        giving = change.own_sheet(giver, "give gold")
        taking = change.roster.sheet(taker)
        day = _day_of_payment(change, day)
        if giving.id == taking.id:
            raise Refusal(f"Choose someone other than {giving.name} to give it to.", "taker")
        limits.within(amount, "amount", 1, limits.GOLD)
        must_afford(giving, amount, "amount")
        _must_have_room(taking, amount)
        reason = limits.clean_line(reason, "reason", limits.NOTE)

        verb = unless_hidden(taking.id, f" gives {taking.name}", otherwise=" spends")
        gives = [giving.name, verb, f" {amount:,} gp"]
        gains = [f"{taking.name} gains {amount:,} gp", unless_hidden(giving.id, f" from {giving.name}")]
        _write_payment(change, giving, gives, -amount, reason, day, StoredGift(counterpart=taking.id))
        _write_payment(change, taking, gains, amount, reason, day, StoredGift(counterpart=giving.id))
    on_paper = [f"Write it on {sheet.name}’s paper." for sheet in (giving, taking) if sheet.gold is None]
    return " ".join([f"{giving.name} gives {taking.name} {amount:,} gp.", *on_paper])


def set_purse(change: Change, sheet: Sheet, gold: int | None) -> None:
    """Makes the purse this much. None leaves gold to paper, and a number takes it up again."""
    if gold == sheet.gold:
        return
    if gold is not None:
        limits.within(gold, "gold", 0, limits.GOLD)
    if gold is not None and sheet.gold is not None:
        pay(change, sheet, gold - sheet.gold, "", change.today)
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


def _is_backdated(member: Member, day: int | None) -> bool:
    return day not in (None, member.campaign.day)


def _day_of_payment(change: Change, day: int | None) -> int:
    if day not in (None, change.today):
        change.member.require_referee("backdate gold")
    return past_day(day, change.today)


def _must_have_room(sheet: Sheet, amount: int) -> None:
    if sheet.gold is not None and sheet.gold + amount > limits.GOLD:
        raise Refusal(f"{sheet.name}’s purse would pass the limit of {limits.GOLD:,} gp.", "amount")


def pay(change: Change, sheet: Sheet, amount: int, reason: str, day: int, *, for_xp: bool = False) -> None:
    says = f"{sheet.name} {'gains' if amount > 0 else 'spends'} {abs(amount):,} gp"
    _write_payment(change, sheet, [says], amount, reason, day, for_xp=for_xp)


def _write_payment(
    change: Change,
    sheet: Sheet,
    says: Sequence[SentencePart],
    amount: int,
    reason: str,
    day: int,
    gift: StoredGift | None = None,
    *,
    for_xp: bool = False,
) -> None:
    if reason:
        says = [*says, f" ({reason})"]
    data = gift.as_json() if gift else {}
    entry = change.write_about(sheet, Kind.GOLD, *says, *change.sentence_ending(day), data=data)
    change.record_event(entry, sheet, EventKind.GOLD, day, amount=amount, reason=reason, for_xp=for_xp)
