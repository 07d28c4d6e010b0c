"""The calendar editor: binds a draft to its forms, and builds the almanac that they describe."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from campaign.calendars.almanac import Almanac
from campaign.calendars.shape import Calendar
from campaign.calendars.weekdays import with_weekday_kept
from campaign.errors import Refusal
from campaign.forms.base import Form
from campaign.forms.calendar_draft import CalendarDraft
from campaign.forms.calendar_parts import LEAP_DAY_ROWS, MONTH_ROWS, TodayForm, WeekAndYearForm, month_key


class CalendarEditor:
    """In `almanac`, `campaign_day` bears the typed date. It is None if a form has errors."""

    def __init__(self, draft: CalendarDraft, campaign_day: int) -> None:
        self.draft = draft
        self.today = TodayForm(draft.today, months=draft.month_names)
        self.months = MONTH_ROWS.bind(draft.months)
        self.leap_days = LEAP_DAY_ROWS.bind(draft.leap_days, months=draft.month_names)
        self.week_and_year = WeekAndYearForm(draft.week_and_year)
        self.almanac = self._build_almanac(campaign_day)

    @property
    def errors(self) -> list[str]:
        errors: list[str] = []
        for form in (self.today, *self.months, *self.leap_days, self.week_and_year):
            for field_errors in form.errors.values():
                errors.extend(map(str, field_errors))
        return errors

    def _build_almanac(self, campaign_day: int) -> Almanac | None:
        calendar = self._build_calendar()
        if calendar is None:
            return None
        try:
            today = self._today_in(calendar)
        except Refusal as refusal:
            self.today.refuse(refusal)
            return None
        almanac = Almanac(calendar, epoch=today - campaign_day)
        original = self.draft.origin.almanac.calendar
        if (calendar.anchor_year, calendar.anchor_weekday) != (original.anchor_year, original.anchor_weekday):
            return almanac
        return with_weekday_kept(almanac, self._unedited_almanac(campaign_day), campaign_day)

    def _today_in(self, calendar: Calendar) -> int:
        """Today, in days from year 0. If it is a festival that has been renamed, it keeps its place in its month."""
        try:
            return self.today.days_from_year_zero(calendar, self.today.month_index)
        except Refusal:
            origin = self.draft.origin
            opened_on = origin.almanac.date(origin.day)
            if not opened_on.festival or self.draft.today != TodayForm.showing(opened_on):
                raise
            almanac = Almanac(calendar)
            same_place = almanac.day(self.today.cleaned_data["year"], self.today.month_index, opened_on.position)
            if not almanac.date(same_place).festival:
                raise
            return same_place

    def _unedited_almanac(self, campaign_day: int) -> Almanac:
        """The calendar that the editor opened with, with today on the typed date if that calendar has such a date."""
        origin = self.draft.origin
        calendar = origin.almanac.calendar
        today = origin.almanac.epoch + origin.day
        for index in range(len(calendar.months)):
            if month_key(index) == self.today.cleaned_data.get("month"):
                with suppress(Refusal):
                    today = self.today.days_from_year_zero(calendar, index)
        return Almanac(calendar, epoch=today - campaign_day)

    def _build_calendar(self) -> Calendar | None:
        if self.errors:
            return None
        months = []
        for month_form in self.months:
            with _refusals_shown_on(month_form):
                months.append(month_form.to_month())
        leap_days = []
        for leap_day_form in self.leap_days:
            with _refusals_shown_on(leap_day_form):
                leap_days.append(leap_day_form.to_leap_day())
        with _refusals_shown_on(self.week_and_year):
            calendar = self.week_and_year.to_calendar(months, leap_days)
        return None if self.errors else calendar


@contextmanager
def _refusals_shown_on(form: Form) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        form.refuse(refusal)
