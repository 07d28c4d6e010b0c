"""Refusals that several acts share: of a day, of one booking too many, and of a price that cannot be paid."""

from collections.abc import Sequence

from campaign import limits
from campaign.errors import Refusal
from skills.rules.characters.roster import Roster
from skills.rules.characters.sheets import Sheet


def past_day(day: int | None, today: int) -> int:
    """Today, or the earlier day that something is backdated to."""
    if day is not None and not 0 <= day <= today:
        when = "after today" if day > today else "before the campaign began"
        raise Refusal(f"That day is {when}. Give today or an earlier day of the campaign.", "day")
    return today if day is None else day


def any_day(day: int | None, today: int) -> int:
    """Today, or the day that something is backdated to or booked for."""
    if day is None or day <= today:
        return past_day(day, today)
    return limits.within(day, "day", 0, limits.LAST_DAY)


def must_have_room_to_book(roster: Roster, characters: Sequence[str]) -> None:
    """Refuses one more booking for each of these characters if it would pass a limit."""
    booked = {id: len(sheet.bookings) + len(sheet.booked_absences) for id, sheet in roster.sheets.items()}
    for id in characters:
        if booked[id] >= limits.BOOKINGS_EACH:
            name = roster.characters[id].name
            raise Refusal(f"{name} has {limits.BOOKINGS_EACH} bookings waiting, which is the limit. Cancel one first.")
    if sum(booked.values()) + len(characters) > limits.BOOKINGS:
        raise Refusal(f"A campaign can have {limits.BOOKINGS:,} bookings waiting. Cancel one first.")


def must_afford(payer: Sheet, price: int, field: str, advice: str = "") -> None:
    shortfall = shortfall_of(payer, price, field, advice)
    if shortfall:
        raise shortfall


def shortfall_of(payer: Sheet, price: int, field: str, advice: str) -> Refusal | None:
    if payer.gold is None or price <= max(payer.gold, 0):
        return None
    short = f"{payer.name} has {payer.gold:,} gp, which is {price - payer.gold:,} gp short of {price:,}."
    return Refusal(f"{short} {advice}".strip(), field)
