"""Each character's gold, payment by payment."""

from dataclasses import dataclass

from skills.rules import Roster, Sheet


@dataclass(frozen=True)
class Payment:
    """The opening purse has no day, and gold kept on paper has no balance."""

    day: int | None
    amount: int
    balance: int | None
    reason: str
    training: bool = False


def ledger(roster: Roster, sheet: Sheet) -> list[Payment]:
    balance = sheet.character.opening_gold
    rows = [] if balance is None else [Payment(None, balance, balance, "Opening purse")]
    for paid in roster.payments(sheet.id):
        balance = None if balance is None else balance + paid.amount
        rows.append(Payment(paid.day, paid.amount, balance, paid.reason, bool(paid.course)))
    return rows


def spent_on_training(roster: Roster, sheet: Sheet, first: int, last: int) -> int:
    """Fees less refunds, from the first day to the last, both included."""
    return -sum(paid.amount for paid in roster.payments(sheet.id) if paid.course and first <= paid.day <= last)
