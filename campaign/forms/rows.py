"""Formsets whose rows are added and removed by plain submit buttons, so that they need no JavaScript."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from django import forms
from django.forms.formsets import INITIAL_FORM_COUNT, TOTAL_FORM_COUNT

from campaign.errors import Refusal
from campaign.forms.base import AUTO_ID, DAMAGED_FORM, Form

# One form's values as they were typed, by field name. They need not be valid.
Typed = dict[str, Any]


def typed_into(form: forms.BaseForm) -> Typed:
    return {field.name: field.data for field in form}


Row = TypeVar("Row", bound=Form)


class Rows(Generic[Row]):
    """Takes a posted formset apart into a list, which a button may change, and binds a new formset to the result."""

    def __init__(self, form: type[Row], *, prefix: str, most: int) -> None:
        self.prefix = prefix
        self.formset_class = forms.formset_factory(form, max_num=most, absolute_max=most)

    def read(self, data: Mapping[str, Any], **form_options: Any) -> list[Typed]:
        formset = self.formset_class(data, prefix=self.prefix, form_kwargs=form_options)
        if not formset.management_form.is_valid():
            raise Refusal(DAMAGED_FORM)
        return [typed_into(form) for form in formset]

    def bind(self, rows: list[Typed], **form_options: Any) -> forms.BaseFormSet[Row]:
        # Every row counts as an initial one, because Django does not check an extra row that is left blank.
        data: Typed = {f"{self.prefix}-{count}": len(rows) for count in (TOTAL_FORM_COUNT, INITIAL_FORM_COUNT)}
        for index, row in enumerate(rows):
            data |= {f"{self.prefix}-{index}-{name}": value for name, value in row.items()}
        return self.formset_class(data, prefix=self.prefix, auto_id=AUTO_ID, form_kwargs=form_options)
