"""Reads a date as people type one: `25th`, `25 Highsun 612`, `Lantern Night`, `in 2 weeks` or `next Monday`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from campaign import limits
from campaign.calendars.almanac import Almanac
from campaign.calendars.durations import read_duration, tidied
from campaign.calendars.month_in_year import UNNAMED_FESTIVAL
from campaign.errors import Refusal
from campaign.wording import and_list

NEARBY_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1, "day before yesterday": -2, "day after tomorrow": 2}
DIRECTIONS = {"next": 1, "last": -1}
# How many years either way a date with no year is looked for. The wider search is for leap days.
SEARCH_YEARS = (1, 12)
SHORTEST_ABBREVIATION = 3

NUMBER = r"-?[0-9]{1,9}"
DAY = rf"(?:the )?(?:day )?(?P<day>{NUMBER})(?:st|nd|rd|th)?(?: day)?"
LONE_DAY = re.compile(DAY)
IN_FIGURES = re.compile(rf"(?P<day>.+)/(?P<month>[0-9]{{1,3}})/(?P<year>{NUMBER})")


class Lean(StrEnum):
    """Which day is meant by a date that comes round again, such as one with no year."""

    COMING = "coming"
    PAST = "past"
    NEAREST = "nearest"


@dataclass(frozen=True)
class Name:
    """A month's name, or that of a leap festival within the month."""

    text: str
    month: int
    days: int
    is_leap_festival: bool
    is_festival: bool


@dataclass(frozen=True)
class Reading:
    """One thing that the text may mean. `day` is as `Almanac.day_written` takes it, or blank for the first day."""

    month: int
    day: str
    year: int | None = None


class DateReader:
    """A date that comes round again is counted from `since`, which is today unless it is given."""

    def __init__(self, almanac: Almanac, today: int, lean: Lean = Lean.NEAREST, since: int | None = None) -> None:
        self.almanac = almanac
        self.calendar = almanac.calendar
        self.today = today
        self.lean = lean
        self.since = today if since is None else since

    def read(self, typed: str) -> int:
        text = tidied(limits.clean_line(typed, "date"))
        day = self._written_date(text)
        if day is None:
            day = self._relative_date(text)
        if day is None:
            example = self.almanac.date(self.today).text
            raise Refusal(f"“{typed[:40]}” is not a date in this calendar. Try “{example}” or “in 2 weeks”.")
        if abs(day) > limits.LAST_DAY:
            raise Refusal(f"That is more than {limits.LAST_DAY:,} days from the campaign’s start.")
        return day

    def write(self, day: int) -> str:
        """Text that reads back as this day. Where two months share a name, only figures can tell them apart."""
        date = self.almanac.date(day)
        try:
            is_clear = self.read(date.text) == day
        except Refusal:
            is_clear = False
        if is_clear or date.year is None:
            return date.text
        return f"{date.written_day}/{date.month_index + 1}/{date.year}"

    def _relative_date(self, text: str) -> int | None:
        nearby = NEARBY_DAYS.get(text.removeprefix("the "))
        if nearby is not None:
            return self.today + nearby
        first_word, _, rest = text.partition(" ")
        if first_word in DIRECTIONS:
            return self._next_or_last(DIRECTIONS[first_word], rest)
        if first_word == "this":
            return self._first_on_weekday(rest, range(self.today, self.today + self._weekday_reach))
        is_ahead = text.startswith(("in ", "+", "-"))
        is_back = not is_ahead and (text.endswith(" ago") or self.lean == Lean.PAST)
        length = text.removeprefix("in ").removesuffix(" ago")
        days = read_duration(self.almanac, length, self.today, backwards=is_back)
        if days is None:
            return self._weekday(text.removeprefix("on "))
        if text.startswith("in "):
            return self.today + days
        if text.endswith(" ago"):
            return self.today - days
        return self.since - days if is_back else self.since + days

    def _next_or_last(self, direction: int, what: str) -> int | None:
        """`next week` is a week from today, and `next Monday` is the first Monday after today."""
        days = range(self.today + direction, self.today + direction * self._weekday_reach, direction)
        if what in self._weekdays():
            return self._first_on_weekday(what, days)
        length = read_duration(self.almanac, f"1 {what}", self.today, backwards=direction < 0)
        return None if length is None else self.today + direction * length

    def _first_on_weekday(self, weekday: str, days: range) -> int | None:
        return next((day for day in days if self._falls_on(day, weekday)), None)

    def _weekday(self, text: str) -> int | None:
        if text not in self._weekdays():
            return None
        nearby = range(self.since - self._weekday_reach, self.since + self._weekday_reach + 1)
        return self._choose(day for day in nearby if self._falls_on(day, text))

    @property
    def _weekday_reach(self) -> int:
        """Festivals can lie between one week and the next."""
        return 2 * self.almanac.week_length

    def _falls_on(self, day: int, weekday: str) -> bool:
        name = self.almanac.date(day).weekday
        return name is not None and tidied(name) == weekday

    def _weekdays(self) -> set[str]:
        return {tidied(weekday) for month in self.calendar.months for weekday in self.calendar.week_of(month)}

    def _written_date(self, text: str) -> int | None:
        if not self.calendar.months:
            match = LONE_DAY.fullmatch(text)
            return self.almanac.day_written(0, 0, match["day"]) if match else None
        # A weekday in front adds nothing to a date, and the pages print one there.
        after_weekday = [text.removeprefix(f"{weekday} ") for weekday in sorted(self._weekdays())]
        for variant in dict.fromkeys([text, *after_weekday]):
            readings = self._readings(variant)
            if readings:
                return self._day_meant(readings)
        return None

    def _readings(self, text: str) -> list[Reading]:
        in_figures = IN_FIGURES.fullmatch(text)
        if in_figures:
            return [Reading(int(in_figures["month"]) - 1, in_figures["day"], int(in_figures["year"]))]
        lone_day = LONE_DAY.fullmatch(text)
        if lone_day:
            months = enumerate(self.calendar.months)
            return [Reading(index, lone_day["day"]) for index, month in months if month.days != 1]
        matches = self._match_names(text, abbreviated=False) or self._match_names(text, abbreviated=True)
        return [self._reading_of(name, match) for name, match in matches]

    def _match_names(self, text: str, *, abbreviated: bool) -> list[tuple[Name, re.Match[str]]]:
        """The longest name that fits wins, so that `Thaw 2` can be a month of its own beside `Thaw`."""
        matches = []
        for name in self._names():
            spelling = _abbreviation_in(text, tidied(name.text)) if abbreviated else tidied(name.text)
            match = self._pattern(spelling).fullmatch(text) if spelling and spelling in text else None
            if match:
                matches.append((name, match))
        longest = max((len(match["name"]) for _, match in matches), default=0)
        matches = [(name, match) for name, match in matches if len(match["name"]) == longest]
        rivals = {tidied(name.text): name.text for name, _ in matches}
        if abbreviated and len(rivals) > 1:
            raise Refusal(f"That fits {and_list(list(rivals.values()))}. Type more of the name.")
        return matches

    def _names(self) -> Iterator[Name]:
        for index, month in enumerate(self.calendar.months):
            is_festival = month.days <= 1 or not month.in_week
            yield Name(month.name, index, month.days, is_leap_festival=False, is_festival=is_festival)
        for leap in self.calendar.leap_days:
            if not leap.in_week:
                yield Name(
                    leap.name or UNNAMED_FESTIVAL, leap.month, leap.days, is_leap_festival=True, is_festival=True
                )

    def _pattern(self, spelling: str) -> re.Pattern[str]:
        prefix = re.escape(tidied(self.calendar.year_prefix))
        suffix = re.escape(tidied(self.calendar.year_suffix))
        day_before = rf"(?:{DAY} (?:of )?)?(?:the )?"
        day_after = rf"(?: (?:the |day )?(?P<day_after>{NUMBER})(?:st|nd|rd|th)?)??"
        year = rf"(?: (?:{prefix} ?)?(?P<year>{NUMBER})(?: ?{suffix})?)?"
        return re.compile(rf"{day_before}(?P<name>{re.escape(spelling)}){day_after}{year}")

    def _reading_of(self, name: Name, match: re.Match[str]) -> Reading:
        day = match["day"] or match["day_after"] or ""
        year = match["year"]
        if match["day"] and match["day_after"]:
            raise Refusal("That gives the day twice.")
        # A lone number after a name is its day, as in "Highsun 25", if it can be. Otherwise it is the year.
        if not day and year and name.days > 1 and self._may_be_a_day(name, int(year)):
            day = year
            year = None
        if not day and not name.is_festival:
            raise Refusal(f"Give the day as well, as in “{self.calendar.months[name.month].first_day} {name.text}”.")
        if name.is_leap_festival:
            day = f"{day or 1} {name.text}"
        return Reading(name.month, day, int(year) if year else None)

    def _may_be_a_day(self, name: Name, number: int) -> bool:
        if name.is_leap_festival:
            return 1 <= number <= name.days
        first = self.calendar.months[name.month].first_day
        added = sum(max(leap.days, 0) for leap in self.calendar.leap_days if leap.month == name.month)
        return first <= number < first + name.days + added

    def _day_meant(self, readings: list[Reading]) -> int:
        """If no reading gives a day, the refusal is the first one met, which speaks of this year."""
        this_year = self.almanac.date(self.since).year or 0
        refusals = []
        for reach in SEARCH_YEARS:
            years = sorted(range(this_year - reach, this_year + reach + 1), key=lambda year: abs(year - this_year))
            days = []
            for reading in readings:
                for year in years if reading.year is None else [reading.year]:
                    try:
                        days.append(self._day_in(year, reading))
                    except Refusal as refusal:
                        refusals.append(refusal)
            day = self._choose(days)
            if day is not None:
                return day
        if not days:
            raise Refusal(refusals[0].message)
        return min(days, key=self._distance)

    def _day_in(self, year: int, reading: Reading) -> int:
        if reading.day:
            return self.almanac.day_written(year, reading.month, reading.day)
        return self.almanac.day_named_for(year, reading.month)

    def _choose(self, days: Iterable[int]) -> int | None:
        if self.lean == Lean.COMING:
            days = [day for day in days if day >= self.since]
        elif self.lean == Lean.PAST:
            days = [day for day in days if day <= self.since]
        else:
            # Nothing happens before the campaign's first day, so a later date is likelier even if it is farther.
            days = [day for day in days if day >= 0]
        return min(days, key=self._distance, default=None)

    def _distance(self, day: int) -> tuple[int, bool]:
        """Of two days equally far off, the coming one is taken."""
        return abs(day - self.since), day < self.since


def _abbreviation_in(text: str, name: str) -> str:
    """The longest beginning of the name that the text holds, or an empty string if that is too short to trust."""
    for length in range(len(name) - 1, SHORTEST_ABBREVIATION - 1, -1):
        if name[:length] in text:
            return name[:length].strip()
    return ""
