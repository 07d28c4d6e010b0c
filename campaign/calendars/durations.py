"""Reads a length of time as people type one, by the campaign's own week."""

import re

from campaign import limits
from campaign.calendars.almanac import Almanac
from campaign.wording import counted

AMOUNT_AND_UNIT = r"([0-9]{1,9} ?|an? )(d|days?|w|wks?|weeks?|months?)\b"
DURATION = re.compile(rf"(?P<sign>[+-]?) ?(?:{AMOUNT_AND_UNIT}(?: and | )?)+")
WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,12}")
THOUSANDS = re.compile(r"(?<![0-9])[0-9]{1,3}(,[0-9]{3})+(?![0-9])")


def tidied(typed: str) -> str:
    """Sets aside letter case, spacing, commas, and the choice of apostrophe or minus sign."""
    text = typed.casefold().translate(limits.MINUS_SIGNS).replace("’", "'")
    text = THOUSANDS.sub(lambda number: number[0].replace(",", ""), text)
    return " ".join(text.replace(",", " ").split())


def read_days(almanac: Almanac, typed: str, today: int) -> int | None:
    """Reads `14`, `2 weeks`, `a month` or `-1 week 3 days`. None means that the text is no length of time."""
    text = tidied(typed)
    if WHOLE_NUMBER.fullmatch(text):
        return int(text)
    return read_duration(almanac, text, today)


def read_duration(almanac: Almanac, text: str, today: int) -> int | None:
    """Like `read_days`, for tidied text that must name its unit."""
    match = DURATION.fullmatch(text)
    if not match:
        return None
    unit_lengths = {"d": 1, "w": almanac.week_length, "m": almanac.usual_month_length(today)}
    days = 0
    for amount, unit in re.findall(AMOUNT_AND_UNIT, text):
        count = 1 if amount.startswith("a") else int(amount)
        days += count * unit_lengths[unit[0]]
    return -days if match["sign"] == "-" else days


def distance_in_words(days: int) -> str:
    """How far a day is from today."""
    if days == 0:
        return "today"
    return f"in {counted(days, 'day')}" if days > 0 else f"{counted(-days, 'day')} ago"
