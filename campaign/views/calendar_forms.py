"""The calendar editor's form: the year as a whole, a row for each month, and a row for each leap rule."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django import forms

from campaign import limits
from campaign.calendars.almanac import Almanac
from campaign.calendars.shape import MOST_LEAP_DAYS, MOST_MONTHS, Calendar, LeapDay, Month
from campaign.calendars.years import YearRule
from campaign.errors import Refusal
from campaign.views.forms import Form, Number, Text, Tick

Row = dict[str, Any]
LINES = forms.Textarea({"rows": 7})


class YearForm(Form):
    day = Text("Day", required=True)
    month = Text("Month", widget=forms.Select)
    year = Number("Year", signed=True)
    weekdays = Text("Weekdays, one a line", widget=LINES)
    year_prefix = Text("Before the year’s number", placeholder="Year")
    year_suffix = Text("After it", placeholder="of the Lantern")
    anchor_year = Number("To fix the week, name a year", signed=True)
    anchor_weekday = Number("Its first weekday (1 is the top one)")
    weeks_restart = Tick("Every month begins on the first weekday")
    has_year_zero = Tick("There is a year 0")


class MonthForm(Form):
    name = Text("Name", required=True)
    days = Number("Days", required=True)
    in_week = Tick("In the week")
    first_day = Number("Its first day is numbered", signed=True, placeholder="1")
    starts_on = Number("It always begins on weekday number")
    pattern = Text("Only in years divisible by", placeholder="1")
    offset = Number("…counting from year", signed=True, placeholder="0")
    weekdays = Text("A week of its own, one day a line", widget=forms.Textarea({"rows": 2}))
    folded = ("first_day", "starts_on", "pattern", "offset", "weekdays")


class LeapForm(Form):
    month = Text("In the month", required=True, widget=forms.Select)
    pattern = Text("In years divisible by", required=True, placeholder="4")
    in_week = Tick("In the week")
    name = Text("Its name, if outside the week")
    after = Number("…and the day that it follows", placeholder="0")
    days = Number("Days added", signed=True, placeholder="1")
    offset = Number("Counting from year", signed=True, placeholder="0")
    folded = ("name", "after", "days", "offset")


class Editor:
    """Holds the values as typed, so that rows can be added and removed before any of them is valid."""

    def __init__(self, year: Row, months: list[Row], leaps: list[Row]) -> None:
        self.year = YearForm(year)
        self.months = [_bound(MonthForm, f"m{index}", row) for index, row in enumerate(months)]
        self.leaps = [_bound(LeapForm, f"l{index}", row) for index, row in enumerate(leaps)]
        choices = [(index, row.get("name") or f"Month {index + 1}") for index, row in enumerate(months)]
        for form in (self.year, *self.leaps):
            form.fields["month"].widget.choices = choices

    @classmethod
    def of(cls, almanac: Almanac, day: int) -> "Editor":
        calendar, date = almanac.calendar, almanac.date(day)
        year = vars(calendar) | {
            "weekdays": "\n".join(calendar.weekdays),
            "anchor_weekday": calendar.anchor_weekday + 1,
        }
        year |= {"day": date.festival or str(date.day), "month": date.month_index, "year": date.year}
        months = [
            vars(month)
            | vars(month.years)
            | {
                "weekdays": "\n".join(month.weekdays),
                "starts_on": None if month.starts_on is None else month.starts_on + 1,
            }
            for month in calendar.months
        ]
        return cls(year, months, [vars(leap) | vars(leap.years) for leap in calendar.leap_days])

    @classmethod
    def posted(cls, data: Mapping[str, Any]) -> "Editor":
        """`edit` is a button that adds or removes a row, such as `add-month 3`."""
        year = {name: data.get(name, "") for name in YearForm.base_fields}
        months, leaps = _rows(data, "m", MonthForm, MOST_MONTHS), _rows(data, "l", LeapForm, MOST_LEAP_DAYS)
        action, _, place = data.get("edit", "").partition(" ")
        index = _index(place)
        if action == "add-month":
            months.insert(index, {"name": f"Month {len(months) + 1}", "days": 30, "in_week": True})
            _renumber([year, *leaps], index, 1)
            year |= {} if months[1:] else {"day": 1, "month": 0, "year": 1}
        elif action == "remove-month":
            del months[index : index + 1]
            leaps = [leap for leap in leaps if leap["month"] != str(index)]
            _renumber([year, *leaps], index + 1, -1)
        elif action == "add-leap":
            leaps.append({"month": 0, "pattern": "4", "in_week": True})
        elif action == "remove-leap":
            del leaps[index : index + 1]
        return cls(year, months, leaps)

    @property
    def errors(self) -> list[str]:
        return [
            str(error)
            for form in (self.year, *self.months, *self.leaps)
            for each in form.errors.values()
            for error in each
        ]

    def almanac(self) -> Almanac | None:
        """The calendar, with today as its day 0. With None, the forms say what is wrong."""
        if self.errors:
            return None
        months, leaps, year = [], [], self.year.cleaned_data
        for form in self.months:
            with _faults_of(form):
                months.append(_month(form.cleaned_data))
        for form in self.leaps:
            with _faults_of(form):
                leaps.append(_leap_day(form.cleaned_data))
        if self.errors:
            return None
        with _faults_of(self.year):
            calendar = Calendar(
                *(tuple(months), _lines(year["weekdays"]), tuple(leaps)),
                anchor_year=1 if year["anchor_year"] is None else year["anchor_year"],
                anchor_weekday=(year["anchor_weekday"] or 1) - 1,
                **{name: year[name] for name in ("weeks_restart", "has_year_zero", "year_prefix", "year_suffix")},
            )
            if months and year["year"] is None:
                raise Refusal("Say what year it is.", "year")
            return Almanac(calendar, Almanac(calendar).day_written(year["year"], _index(year["month"]), year["day"]))
        return None


@contextmanager
def _faults_of(form: Form) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        form.refuse(refusal)


def _bound(form: type[Form], prefix: str, row: Row) -> Form:
    return form({f"{prefix}-{name}": value for name, value in row.items()}, prefix=prefix)


def _rows(data: Mapping[str, Any], letter: str, form: type[Form], most: int) -> list[Row]:
    first = next(iter(form.base_fields))
    prefixes = (f"{letter}{index}" for index in range(most + 1) if f"{letter}{index}-{first}" in data)
    return [{name: data.get(f"{prefix}-{name}", "") for name in form.base_fields} for prefix in prefixes]


def _index(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 4 else 0


def _renumber(rows: list[Row], first: int, step: int) -> None:
    """Keeps rows that name a month by its place on the same month."""
    for row in rows:
        if row["month"].isdecimal() and _index(row["month"]) >= first:
            row["month"] = str(_index(row["month"]) + step)


def _lines(text: str) -> tuple[str, ...]:
    return tuple(limits.line(line, "weekdays") for line in text.splitlines() if line.strip())


def _years(row: Row) -> YearRule:
    years = YearRule(row["pattern"].replace(" ", "") or "1", row["offset"] or 0)
    try:
        years.occurrences()
    except Refusal as refusal:
        raise Refusal(refusal.message, "pattern") from None
    return years


def _month(row: Row) -> Month:
    first_day = 1 if row["first_day"] is None else row["first_day"]
    starts_on = row["starts_on"] - 1 if row["starts_on"] else None
    name = limits.name(row["name"])
    return Month(name, row["days"], row["in_week"], first_day, starts_on, _lines(row["weekdays"]), _years(row))


def _leap_day(row: Row) -> LeapDay:
    name = limits.line(row["name"], "name")
    return LeapDay(_index(row["month"]), _years(row), row["days"] or 1, name, row["in_week"], row["after"] or 0)
