"""Reads a length of time as people type one, by the campaign's own week."""

import re

from campaign import limits
from campaign.calendars.almanac import Almanac
from campaign.wording import counted

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
AMOUNTS = {"a": 1, "an": 1} | {word: number for number, word in enumerate(NUMBER_WORDS, start=1)}
UNIT = r"d|days?|w|wks?|weeks?|fortnights?|months?|y|yrs?|years?"
AMOUNT_AND_UNIT = rf"([0-9]{{1,9}} ?|(?:{'|'.join(AMOUNTS)}) )({UNIT})\b"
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


def read_duration(almanac: Almanac, text: str, today: int, *, backwards: bool = False) -> int | None:
    """Like `read_days`, for tidied text that must name its unit. Years counted `backwards` meet other leap days."""
    match = DURATION.fullmatch(text)
    if not match:
        return None
    week = almanac.week_length
    unit_lengths = {"d": 1, "w": week, "f": 2 * week, "m": almanac.usual_month_length(today)}
    is_negative = match["sign"] == "-"
    days = 0
    for amount, unit in re.findall(AMOUNT_AND_UNIT, text):
        count = AMOUNTS.get(amount.strip()) or int(amount)
        if unit.startswith("y"):
            days += abs(almanac.years_on(today, -count if backwards != is_negative else count) - today)
        else:
            days += count * unit_lengths[unit[0]]
    return -days if is_negative else days


def distance_in_words(days: int) -> str:
    """How far a day is from today."""
    if days == 0:
        return "today"
    return f"in {counted(days, 'day')}" if days > 0 else f"{counted(-days, 'day')} ago"
