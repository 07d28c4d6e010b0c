"""Each character's gold, payment by payment."""

from dataclasses import dataclass

from campaign.models import Entry, Member
from skills.models import Kind
from skills.models.entry_data import StoredGift
from skills.rules import Event, Roster, Sheet
from skills.selectors.parties import roster_of


@dataclass(frozen=True)
class Payment:
    """The opening purse has no day, and gold kept on paper has no balance."""

    day: int | None
    amount: int
    balance: int | None
    reason: str
    training: bool = False
    for_xp: bool = False


def ledgers_of(member: Member) -> dict[str, list[Payment]]:
    """The ledger of each character whom the seat can see, by id."""
    roster = roster_of(member)
    counterparts = _counterparts(member, roster)
    return {id: _ledger(roster, sheet, counterparts) for id, sheet in roster.sheets.items()}


def _counterparts(member: Member, roster: Roster) -> dict[int, str]:
    """The name of the other character in each gift, by its entry's row. One whom the seat cannot see is left out."""
    gifts = Entry.objects.filter(campaign=member.campaign_id, kind=Kind.GOLD, data__has_key="counterpart")
    ids = {row: StoredGift.model_validate(data).counterpart for row, data in gifts.values_list("pk", "data")}
    return {row: roster.characters[id].name for row, id in ids.items() if id in roster.characters}


def _ledger(roster: Roster, sheet: Sheet, counterparts: dict[int, str]) -> list[Payment]:
    balance = sheet.character.opening_gold
    rows = [] if balance is None else [Payment(None, balance, balance, "Opening purse")]
    for paid in roster.payments(sheet.id):
        balance = None if balance is None else balance + paid.amount
        reason = _reason(paid, counterparts.get(paid.order))
        rows.append(Payment(paid.day, paid.amount, balance, reason, bool(paid.course), paid.for_xp))
    return rows


def _reason(paid: Event, counterpart: str | None) -> str:
    if counterpart is None:
        return paid.reason
    gift = f"Given to {counterpart}" if paid.amount < 0 else f"From {counterpart}"
    return f"{gift} ({paid.reason})" if paid.reason else gift


def spent_on_courses(roster: Roster, sheet: Sheet, first: int, last: int) -> int:
    """Fees less refunds, from the first day to the last, both included."""
    return -sum(paid.amount for paid in roster.payments(sheet.id) if paid.course and first <= paid.day <= last)
