"""The base of every form. Forms read types; services judge values, so that pages and the API refuse alike."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from django import forms

from campaign.errors import Refusal
from campaign.forms.fields import Text

AUTO_ID = "field-%s"
DAMAGED_FORM = "This form is damaged. Copy what you typed, and open it again."


# A form's cleaned values, or a template's context.
Values = dict[str, Any]
FormClass = TypeVar("FormClass", bound=forms.Form)


class _SharedFields(dict[str, forms.Field]):
    def __deepcopy__(self, memo: Any) -> dict[str, forms.Field]:
        return dict(self)


def sharing_fields(form: type[FormClass]) -> type[FormClass]:
    """For a form that never alters a field. It spares Django copying every field on every request."""
    form.base_fields = _SharedFields(form.base_fields)
    return form


class Form(forms.Form):
    """Fields named in `folded` stay under “More” until wanted, and those in `short` share a row."""

    folded: Iterable[str] = ()
    short: Iterable[str] = ()
    # Fields that a service's refusals call by another name.
    aliases: Mapping[str, str] = {}

    def __init__(self, data: Any = None, files: Any = None, *, auto_id: str = AUTO_ID, **options: Any) -> None:
        super().__init__(data, files, auto_id=auto_id, label_suffix="", **options)

    def refuse(self, refusal: Refusal) -> None:
        """Shows a service's refusal beside the field at fault, or above the form if that field is not on it."""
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
    def has_folded_errors(self) -> bool:
        return any(field.errors for field in self.folded_fields)
