"""The forms that make up the calendar editor. Each turns its part of a calendar into typed values, and back.

People count weekdays from 1, and a calendar counts them from 0.
"""

from typing import Any

from django import forms

from campaign import limits
from campaign.calendars.almanac import Almanac, Date
from campaign.calendars.shape import MOST_LEAP_DAYS, MOST_MONTHS, Calendar, LeapDay, Month
from campaign.calendars.years import YearRule
from campaign.errors import Refusal
from campaign.forms.base import Form
from campaign.forms.fields import Choice, Number, Text, Tick
from campaign.forms.rows import Rows, Typed

# The name of each month by the key of its row, in the calendar's order.
MonthNames = dict[str, str]
CHOOSE_A_MONTH = "Choose a month."


def month_key(index: int) -> str:
    """The key of a month that was in the calendar when the editor was opened."""
    return str(index)


class MonthChoice(Choice):
    """Refers to a month by its row's key, so that it keeps its meaning as rows are added and removed."""

    default_error_messages = {"required": CHOOSE_A_MONTH, "invalid_choice": CHOOSE_A_MONTH}


def _offer_months(form: Form, months: MonthNames) -> None:
    choices = list(months.items())
    # Without a blank to fall back on, a browser would quietly choose the first month in place of a removed one.
    if form["month"].data not in months:
        choices.insert(0, ("", "Choose…"))
    form.choose("month", choices)


class TodayForm(Form):
    day = Text("Day", required=True)
    month = MonthChoice("Month", required=True)
    year = Number("Year", required=True, signed=True, error_messages={"required": "Say what year it is."})
    short = ("day", "month", "year")

    def __init__(self, data: Typed, *, months: MonthNames) -> None:
        super().__init__(data)
        self.month_keys = list(months)
        if months:
            _offer_months(self, months)
        else:
            self.keep("day")

    @staticmethod
    def showing(date: Date) -> Typed:
        if date.year is None:
            return {"day": date.written_day, "month": None, "year": None}
        return {"day": date.written_day, "month": month_key(date.month_index), "year": str(date.year)}

    @property
    def month_index(self) -> int:
        return self.month_keys.index(self.cleaned_data["month"]) if self.month_keys else 0

    def days_from_year_zero(self, calendar: Calendar, month: int) -> int:
        """A festival of one day needs no day's number, so one left over from another month is ignored."""
        almanac = Almanac(calendar)
        year = self.cleaned_data.get("year", 0)
        if calendar.months:
            first_day = almanac.day(year, month, position=1)
            if len(almanac.month_around(first_day)) == 1:
                return first_day
        return almanac.day_written(year, month, self.cleaned_data["day"])


class WeekAndYearForm(Form):
    weekdays = Text("Weekdays, one a line", widget=forms.Textarea({"rows": 7}))
    anchor_year = Number("To fix the week, name a year", signed=True)
    anchor_weekday = Number("Its first weekday (1 is the top one)")
    weeks_restart = Tick("Every month begins on the first weekday")
    year_prefix = Text("Before the year’s number", placeholder="Year")
    year_suffix = Text("After it", placeholder="of the Lantern")
    has_year_zero = Tick("There is a year 0")
    short = ("anchor_year", "anchor_weekday", "year_prefix", "year_suffix")

    @staticmethod
    def showing(calendar: Calendar) -> Typed:
        return {
            "weekdays": "\n".join(calendar.weekdays),
            "anchor_year": calendar.anchor_year,
            "anchor_weekday": calendar.anchor_weekday + 1,
            "weeks_restart": calendar.weeks_restart,
            "year_prefix": calendar.year_prefix,
            "year_suffix": calendar.year_suffix,
            "has_year_zero": calendar.has_year_zero,
        }

    def to_calendar(self, months: list[Month], leap_days: list[LeapDay]) -> Calendar:
        values = self.cleaned_data
        return Calendar(
            months=tuple(months),
            weekdays=_weekdays(values["weekdays"]),
            leap_days=tuple(leap_days),
            anchor_year=_or_default(values["anchor_year"], 1),
            anchor_weekday=(values["anchor_weekday"] or 1) - 1,
            weeks_restart=values["weeks_restart"],
            has_year_zero=values["has_year_zero"],
            year_prefix=values["year_prefix"],
            year_suffix=values["year_suffix"],
        )


class MonthForm(Form):
    key = forms.CharField(widget=forms.HiddenInput)
    name = Text("Name", required=True)
    days = Number("Days", required=True)
    in_week = Tick("In the week")
    first_day = Number("Its first day is numbered", signed=True, placeholder="1")
    starts_on = Number("It always begins on weekday number")
    pattern = Text("Only in years divisible by", placeholder="1")
    offset = Number("…counting from year", signed=True, placeholder="0")
    weekdays = Text("A week of its own, one day a line", widget=forms.Textarea({"rows": 2}))
    folded = ("first_day", "starts_on", "pattern", "offset", "weekdays")

    @staticmethod
    def showing(month: Month, key: str) -> Typed:
        return {
            "key": key,
            "name": month.name,
            "days": month.days,
            "in_week": month.in_week,
            "first_day": month.first_day,
            "starts_on": None if month.starts_on is None else month.starts_on + 1,
            "pattern": month.years.pattern,
            "offset": month.years.offset,
            "weekdays": "\n".join(month.weekdays),
        }

    def to_month(self) -> Month:
        values = self.cleaned_data
        return Month(
            name=limits.clean_name(values["name"]),
            days=values["days"],
            in_week=values["in_week"],
            first_day=_or_default(values["first_day"], 1),
            starts_on=values["starts_on"] - 1 if values["starts_on"] else None,
            weekdays=_weekdays(values["weekdays"]),
            years=_year_rule(values["pattern"], values["offset"]),
        )


class LeapDayForm(Form):
    month = MonthChoice("In the month", required=True)
    pattern = Text("In years divisible by", required=True, placeholder="4")
    in_week = Tick("In the week")
    name = Text("Its name, if outside the week")
    after = Number("…and the day that it follows", placeholder="0")
    numbered = Tick("It takes a day’s number")
    days = Number("Days added", signed=True, placeholder="1")
    offset = Number("Counting from year", signed=True, placeholder="0")
    folded = ("name", "after", "numbered", "days", "offset")

    def __init__(self, *, months: MonthNames | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.month_keys = list(months or {})
        _offer_months(self, months or {})

    @staticmethod
    def showing(leap: LeapDay) -> Typed:
        return {
            "month": month_key(leap.month),
            "pattern": leap.years.pattern,
            "in_week": leap.in_week,
            "name": leap.name,
            "after": leap.after,
            "numbered": leap.numbered,
            "days": leap.days,
            "offset": leap.years.offset,
        }

    def to_leap_day(self) -> LeapDay:
        values = self.cleaned_data
        return LeapDay(
            month=self.month_keys.index(values["month"]),
            years=_year_rule(values["pattern"], values["offset"]),
            days=_or_default(values["days"], 1),
            name=limits.clean_line(values["name"], "name"),
            in_week=values["in_week"],
            after=_or_default(values["after"], 0),
            numbered=values["numbered"],
        )


MONTH_ROWS = Rows(MonthForm, prefix="months", most=MOST_MONTHS)
LEAP_DAY_ROWS = Rows(LeapDayForm, prefix="leaps", most=MOST_LEAP_DAYS)


def _or_default(number: int | None, default: int) -> int:
    return default if number is None else number


def _weekdays(text: str) -> tuple[str, ...]:
    return tuple(limits.clean_line(line, "weekdays") for line in text.splitlines() if line.strip())


def _year_rule(pattern: str, offset: int | None) -> YearRule:
    rule = YearRule(pattern.replace(" ", "") or "1", _or_default(offset, 0))
    try:
        rule.occurrences()
    except Refusal as refusal:
        raise Refusal(refusal.message, "pattern") from None
    return rule
