"""The base of every form. Forms read types; services judge values, so that pages and the API refuse alike."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.core.signing import BadSignature, Signer
from pydantic_core import to_jsonable_python

from campaign import limits
from campaign.calendars.almanac import Almanac, Date
from campaign.errors import Clash, Refusal
from campaign.models import Campaign


class Text(forms.CharField):
    """Optional unless it says otherwise. `suggestions` are offered as the person types."""

    def __init__(self, label: str, *, required: bool = False, placeholder: str = "", **options: Any) -> None:
        super().__init__(label=label, required=required, **options)
        self.suggestions: list[str] = []
        self.widget.attrs |= {"autocomplete": "off", **({"placeholder": placeholder} if placeholder else {})}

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
        # Phones' number pads have no minus sign.
        self.widget.attrs |= {"autocomplete": "off", **({} if signed else {"inputmode": "numeric"})}
        self.widget.attrs |= {"placeholder": placeholder} if placeholder else {}

    def to_python(self, value: Any) -> int | None:
        text = "" if value is None else str(value).strip().translate(limits.MINUS_SIGNS)
        return super().to_python(text.replace(",", "") if limits.THOUSANDS.fullmatch(text) else text)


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
        super().__init__([day, forms.Select({"aria-label": "Month"}, months), year] if months[1:] else [day])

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
        self.almanac, self.today = campaign.almanac, campaign.today
        super().__init__(label=label, widget=DayWidget(self.almanac, self.today), required=False, **options)

    @classmethod
    def backdating(cls, campaign: Campaign, label: str = "As of") -> "Day":
        return cls(label, campaign, help_text="Leave it blank for today.")

    def to_python(self, value: Any) -> int | None:
        day, month, year = ((part or "").strip() for part in (*value, "", "")[:3])
        if not (day or month or year):
            return None
        index, number = (
            Number("").clean(month or self.today.month_index),
            Number("").clean(year or self.today.year or 0),
        )
        months = self.almanac.calendar.months
        if not day and not (0 <= index < len(months) and months[index].days <= 1):
            raise forms.ValidationError("Give the day as well.")
        try:
            return self.almanac.day_written(number, index, day) if day else self.almanac.day(number, index, 1)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class Form(forms.Form):
    """Fields named in `folded` stay under “More” until wanted, and those in `short` share a row."""

    folded: Iterable[str] = ()
    short: Iterable[str] = ()
    # Fields that a service's refusals call by another name.
    aliases: Mapping[str, str] = {}

    def __init__(self, data: Any = None, files: Any = None, **options: Any) -> None:
        super().__init__(data, files, auto_id="field-%s", label_suffix="", **options)

    def refuse(self, refusal: Refusal) -> None:
        field = (refusal.field or "").replace(" ", "_")
        field = self.aliases.get(field, field)
        self.add_error(field if field in self.fields else None, refusal.message)

    def drop(self, *names: str) -> None:
        self.keep(*(name for name in self.fields if name not in names))

    def keep(self, *names: str) -> None:
        self.fields = {name: field for name, field in self.fields.items() if name in names}

    def suggest(self, name: str, suggestions: Iterable[str]) -> None:
        field = self.fields[name]
        assert isinstance(field, Text)
        field.suggestions = list(dict.fromkeys(suggestions))
        field.widget.attrs["list"] = f"{self[name].auto_id}-list"

    def choose(self, name: str, choices: Iterable[tuple[Any, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(choices)

    @property
    def plain_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in self.folded]

    @property
    def folded_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name in self.folded]

    @property
    def unfolded(self) -> bool:
        return any(field.errors for field in self.folded_fields)


class EditForm(Form):
    """Carries the values it was opened with, so that a stale form changes only what its user changed.

    Its `initial` values are what is stored now. A field clashes if its user and someone else have both changed it,
    and to different things. A tick list never clashes, since each tick stands by itself.
    """

    def __init__(self, data: Any = None, files: Any = None, **options: Any) -> None:
        super().__init__(data, files, **options)
        self.opened_with: dict[str, Any] = {}
        self.reported_clashes: dict[str, str] = {}
        self._absent: set[str] = set()

    def remember(self) -> None:
        """Call this once the fields and their choices are settled."""
        try:
            carried = Signer().unsign_object(self.data["opened_with"]) if "opened_with" in self.data else {}
        except BadSignature:
            raise Refusal("This form is damaged. Copy what you typed, and open it again.") from None
        self.opened_with = {name: carried.get(name, self._stored(name)) for name in self.fields}
        # A field that was neither on the page nor sent, as when it has been added since, is left as it is.
        self._absent = {name for name in self.fields if name not in carried and self._omitted(name)}
        for name, field in self.fields.items():
            if self.is_bound and isinstance(field, Ticks) and name not in self._absent:
                self._carry_ticks_over(name)

    @property
    def memory(self) -> str:
        """The values it was opened with, for a hidden field."""
        return Signer().sign_object(self.opened_with) if self.opened_with else ""

    @property
    def changes(self) -> dict[str, Any]:
        """What the user changed, where it is not so already."""
        return {
            name: self.cleaned_data[name]
            for name, opened in self.opened_with.items()
            if name not in self._absent and self._differs(name, opened) and self._differs(name, self._stored(name))
        }

    def must_not_clash(self) -> None:
        if self._clashes():
            raise Clash("Nothing was saved, because someone changed the same thing while you had this open.")

    def refuse(self, refusal: Refusal) -> None:
        super().refuse(refusal)
        if not isinstance(refusal, Clash):
            return
        for name in self._clashes():
            self.add_error(name, "Save again to put yours in place of theirs.")
            self.reported_clashes[name] = self._stored_in_words(name)
            # The user has now seen the newer value, so their next save may replace it.
            self.opened_with[name] = self._stored(name)

    def _stored(self, name: str) -> Any:
        return to_jsonable_python(self[name].initial, fallback=str)

    def _omitted(self, name: str) -> bool:
        """`Day` and its like are sent in numbered parts."""
        return name not in self.data and f"{name}_0" not in self.data

    def _differs(self, name: str, value: Any) -> bool:
        return self.fields[name].has_changed(value, self[name].data)

    def _clashes(self) -> list[str]:
        return [name for name in self.changes if self._stored(name) != self.opened_with[name]]

    def _carry_ticks_over(self, name: str) -> None:
        """Applies what the user ticked and unticked to the list as it is now."""
        opened = self.opened_with[name] or []
        stored = self._stored(name) or []
        sent = self.data.getlist(name)  # type: ignore[attr-defined]
        kept = [value for value in stored if value in sent or value not in opened]
        added = [value for value in sent if value not in opened and value not in kept]
        data = self.data.copy()  # type: ignore[attr-defined]
        data.setlist(name, kept + added)
        self.data = data
        self.opened_with[name] = stored

    def _stored_in_words(self, name: str) -> str:
        field = self.fields[name]
        value = self._stored(name)
        if isinstance(field, forms.BooleanField):
            return "Ticked" if value else "Not ticked"
        text = "" if value is None else str(value)
        labels = {str(choice): str(label) for choice, label in getattr(field, "choices", ())}
        return labels.get(text, text) or "Blank"
