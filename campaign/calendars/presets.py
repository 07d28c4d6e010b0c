"""The calendars offered to a new campaign."""

from dataclasses import dataclass

from campaign.calendars.almanac import Almanac
from campaign.calendars.shape import Calendar, LeapDay, Month
from campaign.calendars.years import GREGORIAN_LEAP_YEARS, YearRule

SEASONAL_MONTHS = (
    "Frostwane", "Thaw", "Seedtime", "Rains", "Blossom", "Longday",
    "Haytide", "Harvest", "Vintage", "Leaffall", "Mistfall", "Darkmonth",
)  # fmt: skip
GREGORIAN_MONTHS = {
    "January": 31, "February": 28, "March": 31, "April": 30, "May": 31, "June": 30,
    "July": 31, "August": 31, "September": 30, "October": 31, "November": 30, "December": 31,
}  # fmt: skip
FEBRUARY = 1
WEEK = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@dataclass(frozen=True)
class Preset:
    label: str
    calendar: Calendar
    first_year: int = 1000

    @property
    def epoch(self) -> int:
        """A campaign begins on the first day of `first_year`, or on day 0 of a plain count."""
        if not self.calendar.months:
            return 0
        return Almanac(self.calendar).day(self.first_year, month=0, position=1)


THIRTY_DAY_MONTHS = Calendar(months=tuple(Month(name, 30) for name in SEASONAL_MONTHS), weekdays=WEEK)
GREGORIAN = Calendar(
    months=tuple(Month(name, days) for name, days in GREGORIAN_MONTHS.items()),
    weekdays=WEEK,
    leap_days=(LeapDay(month=FEBRUARY, years=YearRule(GREGORIAN_LEAP_YEARS)),),
    has_year_zero=False,
)

DEFAULT = "thirty"
PRESETS = {
    "thirty": Preset("Twelve months of thirty days", THIRTY_DAY_MONTHS),
    "gregorian": Preset("Gregorian", GREGORIAN),
    "count": Preset("A plain count of days", Calendar()),
}
