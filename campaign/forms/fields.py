"""The fields that forms are made of. Each is optional unless it says otherwise."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from django import forms

from campaign import limits
from campaign.calendars.durations import distance_in_words, read_days
from campaign.calendars.reading import DateReader, Lean
from campaign.errors import Refusal
from campaign.models import Campaign
from campaign.wording import counted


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


class ShownBack(forms.BoundField):
    """A field that says how it was read: as the page is drawn, and again as the person types."""

    field: "ReadBack"

    @property
    def reading(self) -> str:
        if self.errors or not self.value():
            return ""
        return self.field.reading(str(self.value()))

    @property
    def reading_url(self) -> str:
        query = urlencode({"field": self.html_name, **self.field.reading_query()})
        return f"{self.field.reading_address()}?{query}"

    @property
    def reading_trigger(self) -> str:
        """Where typing makes it read again."""
        return "closest form" if self.field.start is not None else f"#{self.auto_id}"

    @property
    def reading_inputs(self) -> str:
        """A selector for the inputs that the reading depends on."""
        inputs = [self, self.field.start] if self.field.start is not None else [self]
        return ", ".join(f"#{each.auto_id}" for each in inputs)


class ReadBack(forms.Field):
    """A number that is typed in words of the person's own, and shown back as it was read."""

    bound_field_class = ShownBack
    # Another field of the form, from whose date this one counts.
    start: forms.BoundField | None = None

    def __init__(self, label: str, *, required: bool = False, placeholder: str = "", **options: Any) -> None:
        super().__init__(label=label, required=required, **options)
        self.widget.attrs |= {"autocomplete": "off", "placeholder": placeholder or False}

    def to_python(self, value: Any) -> int | None:
        typed = "" if value is None else str(value).strip()
        try:
            return self.read(typed) if typed else None
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None

    def reading(self, typed: str) -> str:
        """What the text is taken to mean, or why it cannot be read."""
        try:
            return self.describe(self.read(typed), typed)
        except Refusal as refusal:
            return refusal.message

    def reading_address(self) -> str:
        raise NotImplementedError

    def read(self, typed: str) -> int:
        raise NotImplementedError

    def describe(self, value: int, typed: str) -> str:
        raise NotImplementedError

    def reading_query(self) -> dict[str, str]:
        """What the page that reads a field needs in order to build one like this."""
        return {}


class TimeField(ReadBack):
    """A date or a length of time, read by the campaign's calendar."""

    def __init__(self, label: str, campaign: Campaign, *, placeholder: str = "", **options: Any) -> None:
        self.campaign = campaign
        super().__init__(label, placeholder=placeholder or self.example(), **options)

    def example(self) -> str:
        raise NotImplementedError

    def reading_address(self) -> str:
        return self.campaign.url("calendar-read")


class Days(TimeField):
    """A number of days, which may be typed as `2 weeks`."""

    def example(self) -> str:
        return "10, or 2 weeks"

    def read(self, typed: str) -> int:
        days = read_days(self.campaign.almanac, limits.clean_line(typed, "number of days"), self.campaign.day)
        if days is None:
            raise Refusal("Type a whole number of days, or a time such as “2 weeks”.")
        return days

    def describe(self, value: int, typed: str) -> str:
        is_plain_number = not any(character.isalpha() for character in typed)
        if is_plain_number:
            return ""
        return counted(value, "day") if value >= 0 else f"{counted(-value, 'day')} back"


class Day(TimeField):
    """A date in the campaign's calendar, read as its day number. `lean` settles one that comes round again."""

    def __init__(self, label: str, campaign: Campaign, *, lean: Lean = Lean.NEAREST, **options: Any) -> None:
        super().__init__(label, campaign, **options)
        self.lean = lean

    @classmethod
    def backdating(cls, campaign: Campaign, label: str = "As of") -> "Day":
        return cls(label, campaign, lean=Lean.PAST, help_text="Leave it blank for today.")

    @classmethod
    def starting(cls, campaign: Campaign, label: str) -> "Day":
        return cls(label, campaign, help_text="Blank is today. A later day books it.")

    @classmethod
    def following(cls, start: forms.BoundField, label: str, campaign: Campaign, **options: Any) -> "Day":
        """The end of something: the first such date on or after the one typed in `start`."""
        # The usual example is today's date, which would pass for what a blank means. Here a blank means no end.
        field = cls(label, campaign, lean=Lean.COMING, placeholder="a date, or 2 weeks", **options)
        field.start = start
        return field

    def example(self) -> str:
        return self.campaign.today.text

    def read(self, typed: str) -> int:
        return self._reader().read(typed)

    def describe(self, value: int, typed: str) -> str:
        return f"{self.campaign.almanac.date(value).full}, {distance_in_words(value - self.campaign.day)}"

    def prepare_value(self, value: Any) -> Any:
        return self._reader().write(value) if isinstance(value, int) else value

    def reading_query(self) -> dict[str, str]:
        query = {"lean": self.lean.value}
        if self.start is not None and isinstance(self.start.field, Day):
            query |= {"start": self.start.html_name, "start_lean": self.start.field.lean.value}
        return query

    def _reader(self) -> DateReader:
        since = None
        if self.start is not None:
            # A start that cannot be read reports its own fault.
            with suppress(forms.ValidationError):
                since = self.start.field.to_python(self.start.value())
        return DateReader(self.campaign.almanac, self.campaign.day, self.lean, since)
