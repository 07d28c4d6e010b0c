"""The dates that the calendar and the ledger are asked about."""

from campaign import limits
from campaign.calendars.reading import Lean
from campaign.forms.base import Form
from campaign.forms.fields import Day, Number
from campaign.models import Campaign


class CalendarDayForm(Form):
    """A link gives the day as a number, `on`, and a person gives it as a date."""

    on = Number("", signed=True, min_value=-limits.LAST_DAY, max_value=limits.LAST_DAY)

    def __init__(self, campaign: Campaign, data: object = None, day: int | None = None) -> None:
        super().__init__(data, initial={"date": day})
        self.today = campaign.day
        self.fields["date"] = Day("Who is free on", campaign, lean=Lean.COMING)

    def day(self) -> int:
        """The day asked about, or today if none can be read."""
        self.is_valid()
        for name in ("date", "on"):
            day: int | None = self.cleaned_data.get(name)
            if day is not None:
                return day
        return self.today


class LedgerPeriodForm(Form):
    def __init__(self, campaign: Campaign, data: object) -> None:
        super().__init__(data, initial={"first": 0, "last": campaign.day})
        self.fields["first"] = Day("From", campaign, lean=Lean.PAST)
        self.fields["last"] = Day("To", campaign)

    def clean(self) -> None:
        if self.errors:
            return
        first, last = self._given_period()
        if first > last:
            self.add_error("last", "That is before the first date.")

    def period(self) -> tuple[int, int]:
        """The first day and the last. It is the whole campaign unless the form gives a valid period."""
        return self._given_period() if self.is_valid() else (self.initial["first"], self.initial["last"])

    def _given_period(self) -> tuple[int, int]:
        given = {name: day for name, day in self.cleaned_data.items() if day is not None}
        days = {**self.initial, **given}
        return days["first"], days["last"]
