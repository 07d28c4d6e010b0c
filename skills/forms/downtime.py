"""The date that the calendar is asked about."""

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
