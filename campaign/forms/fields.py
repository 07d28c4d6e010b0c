"""The fields that forms are made of. Each is optional unless it says otherwise."""

from typing import Any

from django import forms

from campaign import limits
from campaign.calendars.almanac import Almanac, Date
from campaign.errors import Refusal
from campaign.models import Campaign


class Text(forms.CharField):
    """Optional unless it says otherwise. `suggestions` are offered as the person types."""

    def __init__(self, label: str, *, required: bool = False, placeholder: str = "", **options: Any) -> None:
        super().__init__(label=label, required=required, **options)
        self.suggestions: list[str] = []
        self.widget.attrs["autocomplete"] = "off"
        if placeholder:
            self.widget.attrs["placeholder"] = placeholder

    def to_python(self, value: Any) -> str:
        """Browsers send a line break as CR LF, which must not pass for an edit."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class Number(forms.IntegerField):
    """A whole number as people write one: `1,200`, `+2` or `−2`."""

    widget = forms.TextInput
    default_error_messages = {"invalid": "Type a whole number."}

    def __init__(
        self,
        label: str,
        *,
        required: bool = False,
        signed: bool = False,
        tiny: bool = False,
        placeholder: str = "",
        **options: Any,
    ) -> None:
        super().__init__(label=label, required=required, **options)
        self.tiny = tiny
        self.widget.attrs["autocomplete"] = "off"
        # Phones' number pads have no minus sign.
        if not signed:
            self.widget.attrs["inputmode"] = "numeric"
        if placeholder:
            self.widget.attrs["placeholder"] = placeholder

    def to_python(self, value: Any) -> int | None:
        text = "" if value is None else str(value).strip().translate(limits.MINUS_SIGNS)
        if limits.THOUSANDS.fullmatch(text):
            text = text.replace(",", "")
        return super().to_python(text)


class Tick(forms.BooleanField):
    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label=label, required=False, **options)


class Choice(forms.ChoiceField):
    def __init__(
        self, label: str, choices: Any = (), *, radios: bool = False, required: bool = False, **options: Any
    ) -> None:
        widget = forms.RadioSelect({"class": "options"}) if radios else forms.Select
        super().__init__(label=label, choices=choices, widget=widget, required=required, **options)


class Ticks(forms.MultipleChoiceField):
    def __init__(self, label: str) -> None:
        super().__init__(label=label, widget=forms.CheckboxSelectMultiple({"class": "options"}), required=False)


class Password(forms.CharField):
    def __init__(self, label: str, autocomplete: str = "new-password", **options: Any) -> None:
        widget = forms.PasswordInput({"autocomplete": autocomplete})
        super().__init__(label=label, strip=False, max_length=1_000, widget=widget, **options)


class DayWidget(forms.MultiWidget):
    def __init__(self, almanac: Almanac, today: Date) -> None:
        self.almanac = almanac
        months = [("", "This month"), *enumerate(month.name for month in almanac.calendar.months)]
        day = forms.TextInput({"aria-label": "Day", "placeholder": "Day", "autocomplete": "off"})
        year = forms.TextInput({"aria-label": "Year", "placeholder": today.year, "autocomplete": "off"})
        month = forms.Select({"aria-label": "Month"}, months)
        super().__init__([day, month, year] if almanac.calendar.months else [day])

    def decompress(self, value: int | None) -> list[Any]:
        if value is None:
            return []
        date = self.almanac.date(value)
        return [date.festival or date.day, date.month_index, date.year]


class Day(forms.Field):
    """A date in the campaign's calendar, read as its day number. A blank month or year is today's.

    A festival day with no number goes by its name, and a one-day month needs no day.
    """

    def __init__(self, label: str, campaign: Campaign, **options: Any) -> None:
        self.almanac = campaign.almanac
        self.today = campaign.today
        super().__init__(label=label, widget=DayWidget(self.almanac, self.today), required=False, **options)

    @classmethod
    def backdating(cls, campaign: Campaign, label: str = "As of") -> "Day":
        return cls(label, campaign, help_text="Leave it blank for today.")

    def to_python(self, value: Any) -> int | None:
        parts = [(part or "").strip() for part in value]
        # A calendar with no months has only the first of the three inputs.
        day, typed_month, typed_year = [*parts, "", ""][:3]
        if not (day or typed_month or typed_year):
            return None
        whole_number = Number("")
        month = whole_number.clean(typed_month or self.today.month_index)
        year = whole_number.clean(typed_year or self.today.year or 0)
        months = self.almanac.calendar.months
        is_one_day_month = 0 <= month < len(months) and months[month].days <= 1
        if not day and not is_one_day_month:
            raise forms.ValidationError("Give the day as well.")
        try:
            return self.almanac.day_written(year, month, day) if day else self.almanac.day(year, month, 1)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
