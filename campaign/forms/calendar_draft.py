"""What the calendar editor holds between one request and the next: the values as typed, and where they came from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.core.signing import BadSignature, Signer

from campaign import limits
from campaign.calendars.almanac import Almanac
from campaign.calendars.shape import CALENDAR_JSON, MOST_LEAP_DAYS, MOST_MONTHS
from campaign.errors import Refusal
from campaign.forms.base import DAMAGED_FORM
from campaign.forms.calendar_parts import (
    LEAP_DAY_ROWS,
    MONTH_ROWS,
    LeapDayForm,
    MonthForm,
    MonthNames,
    TodayForm,
    WeekAndYearForm,
    month_key,
)
from campaign.forms.rows import Typed, typed_into
from campaign.ids import new_id
from campaign.models import Campaign
from campaign.services.campaigns import calendar_fingerprint

NEW_MONTH_DAYS = 30
SALT = "calendar editor"


@dataclass
class Origin:
    """Travels in a hidden field, so that a save can tell what its user changed from what has changed since."""

    # What the form was first filled from: the campaign's own calendar, a preset or a file.
    almanac: Almanac
    # The campaign day that the fields under "Today" describe.
    day: int
    # The fingerprint of the saved calendar that the user knows they are replacing.
    replacing: str

    @property
    def signed(self) -> str:
        values = {
            "calendar": CALENDAR_JSON.write(self.almanac.calendar),
            "epoch": self.almanac.epoch,
            "day": self.day,
            "replacing": self.replacing,
        }
        return Signer(salt=SALT).sign_object(values, compress=True)

    @classmethod
    def from_signed(cls, signed: str) -> Origin:
        try:
            values = Signer(salt=SALT).unsign_object(signed)
        except BadSignature:
            raise Refusal(DAMAGED_FORM) from None
        almanac = Almanac(CALENDAR_JSON.read(values["calendar"]), values["epoch"])
        return cls(almanac, values["day"], values["replacing"])


@dataclass
class CalendarDraft:
    """Nothing here need be valid, so rows can be added and removed while others are half typed."""

    origin: Origin
    today: Typed
    week_and_year: Typed
    months: list[Typed]
    leap_days: list[Typed]

    @classmethod
    def starting_from(cls, almanac: Almanac, campaign: Campaign) -> CalendarDraft:
        calendar = almanac.calendar
        return cls(
            origin=Origin(almanac, campaign.day, replacing=calendar_fingerprint(campaign.almanac)),
            today=TodayForm.showing(almanac.date(campaign.day)),
            week_and_year=WeekAndYearForm.showing(calendar),
            months=[MonthForm.showing(month, month_key(index)) for index, month in enumerate(calendar.months)],
            leap_days=[LeapDayForm.showing(leap) for leap in calendar.leap_days],
        )

    @classmethod
    def posted(cls, data: Mapping[str, Any], campaign: Campaign) -> CalendarDraft:
        draft = cls(
            origin=Origin.from_signed(data.get("origin", "")),
            today={name: data.get(name) for name in TodayForm.base_fields},
            week_and_year=typed_into(WeekAndYearForm(data)),
            months=MONTH_ROWS.read(data),
            leap_days=LEAP_DAY_ROWS.read(data),
        )
        draft._keep_up_with(campaign.day)
        return draft

    def _keep_up_with(self, day: int) -> None:
        """Time may pass while the editor is open. Unless the user has typed another date, "Today" moves with it."""
        origin = self.origin
        if self.today == TodayForm.showing(origin.almanac.date(origin.day)):
            self.today = TodayForm.showing(origin.almanac.date(day))
            origin.day = day

    def acknowledge_clash(self, campaign: Campaign) -> None:
        """The user is being told what has changed, so their next save may replace it."""
        self.origin.replacing = calendar_fingerprint(campaign.almanac)
        self.origin.day = campaign.day

    @property
    def month_names(self) -> MonthNames:
        return {row["key"]: row["name"] or f"Month {number}" for number, row in enumerate(self.months, 1)}

    def press(self, button: str) -> None:
        """Does what a row's button asks. Its value is an action and a row's index, such as `add-month 3`."""
        action, _, place = button.partition(" ")
        # An index that makes no sense is taken as the first row's.
        index = int(place) if place.isdecimal() and len(place) < 4 else 0
        if action == "add-month":
            self._add_month(index)
        elif action == "remove-month" and index < len(self.months):
            self._remove_month(index)
        elif action == "add-leap" and self.months:
            self._add_leap_day()
        elif action == "remove-leap" and index < len(self.leap_days):
            del self.leap_days[index]

    def _add_month(self, index: int) -> None:
        count = limits.within(len(self.months) + 1, "number of months", 0, MOST_MONTHS)
        key = new_id()
        if not self.months:
            self.today = {"day": "1", "month": key, "year": "1"}
        self.months.insert(index, {"key": key, "name": f"Month {count}", "days": NEW_MONTH_DAYS, "in_week": True})

    def _remove_month(self, index: int) -> None:
        removed = self.months.pop(index)
        self.leap_days = [row for row in self.leap_days if row["month"] != removed["key"]]

    def _add_leap_day(self) -> None:
        limits.within(len(self.leap_days) + 1, "number of leap days", 0, MOST_LEAP_DAYS)
        self.leap_days.append({"month": self.months[0]["key"], "pattern": "4", "in_week": True})
