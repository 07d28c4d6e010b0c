"""What the editors of the rules share.

An editor writes its part as a rules file has it, and the file's reader judges that, so there is one validation. Its
page carries the values that it was opened with, so that a stale page changes only what its user changed.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.core.signing import BadSignature, Signer

from campaign.errors import Clash, Refusal
from campaign.forms.base import DAMAGED_FORM, Form
from campaign.forms.rows import Typed
from skills.forms.rules.merging import Disagreement, merge
from skills.forms.rules.row_lists import RowForm, RowList, tidied
from skills.rules import CampaignRules, RulesFault, read_rules, read_system, write_rules, write_system

Json = dict[str, Any]
# An editor's values as typed: its own fields, and under the name of each list, that list's rows.
Draft = dict[str, Any]


@dataclass(frozen=True)
class BoundList:
    shape: RowList
    formset: "forms.BaseFormSet[RowForm]"

    @property
    def filled(self) -> list[RowForm]:
        return [form for form in self.formset if not form.is_blank]

    @property
    def has_room(self) -> bool:
        return len(self.formset.forms) < self.shape.most


class RulesEditor(Form):
    """It is always bound: to the stored rules when opened, and afterwards to those with the user's changes made.

    Once it is valid, `cleaned_data["rules"]` holds the rules that a save would put in force.
    """

    row_lists: tuple[RowList, ...] = ()

    def __init__(self, rules: CampaignRules, posted: Mapping[str, Any] | None) -> None:
        self.rules = rules
        self.stored = self._comparable(self.showing(write_system(rules.system)))
        draft = self.stored
        self.disagreements: list[Disagreement] = []
        if posted is not None:
            draft, self.disagreements = merge(self._opened_with(posted), self._typed(posted), self.stored)
        draft = draft | {each.name: list(draft[each.name].values()) for each in self.row_lists}
        # The buttons that add and remove rows ask for a preview, so that they save nothing.
        self.press((posted or {}).get("preview", ""), draft)
        super().__init__({name: draft.get(name) for name in self.base_fields})
        self.lists = {
            each.name: BoundList(each, each.formsets.bind(draft[each.name], **self.row_options(draft)))
            for each in self.row_lists
        }
        # Where each row was written in the file, so that a fault there can be shown on it.
        self.rows_by_place: dict[tuple[str | int, ...], RowForm] = {}

    def showing(self, file: Json) -> Draft:
        """The values to type for the system in this file."""
        fields = {name: file.get(name) for name in self.base_fields}
        return fields | {each.name: list(map(each.form.showing, file[each.name])) for each in self.row_lists}

    def written(self) -> Json:
        """The fields of a rules file that this editor changes."""
        return self.cleaned_data | {name: self.written_rows(name) for name in self.lists}

    def written_rows(self, name: str) -> list[Json]:
        filled = self.lists[name].filled
        self.rows_by_place |= {(name, index): form for index, form in enumerate(filled)}
        return [form.written() for form in filled]

    def judged(self) -> CampaignRules:
        """The tables are written out only under the new system, so that their ranks go by position and not by name."""
        system = read_system(write_system(self.rules.system) | self.written())
        return read_rules(write_rules(replace(self.rules, system=system)))

    def row_options(self, draft: Draft) -> dict[str, Any]:
        """What the form of a row needs to know of the rest."""
        return {}

    def press(self, button: str, draft: Draft) -> None:
        for each in self.row_lists:
            each.press(button, draft[each.name])

    def clean(self) -> dict[str, Any]:
        rules = None
        if not self.errors and not list(self._row_errors()):
            try:
                rules = self.judged()
            except RulesFault as fault:
                self.show_fault(fault)
        for error in self._row_errors():
            self.add_error(None, error)
        return self.cleaned_data | {"rules": rules}

    def show_fault(self, fault: RulesFault) -> None:
        """A fault in a part of the rules that is not on this page is shown with its whole place."""
        row = self.rows_by_place.get(fault.place[:2])
        if row:
            row.refuse(Refusal(fault.reason, "_".join(map(str, fault.place[2:]))))
        elif fault.field in self.fields:
            self.add_error(fault.field, fault.reason)
        else:
            self.add_error(None, fault.message)

    def must_not_clash(self) -> None:
        if self.disagreements:
            raise Clash("Nothing was saved, because someone changed the same thing while you had this open.")

    @property
    def clashes(self) -> list[str]:
        return [self._in_words(each) for each in self.disagreements]

    @property
    def signed_stored(self) -> str:
        """A redrawn page shows or reports every newer change, so it starts afresh from what is stored."""
        return self._signer().sign_object(self.stored, compress=True)

    def _signer(self) -> Signer:
        return Signer(salt=type(self).__name__)

    def _opened_with(self, posted: Mapping[str, Any]) -> Draft:
        try:
            return dict(self._signer().unsign_object(posted.get("opened_with", "")))
        except BadSignature:
            raise Refusal(DAMAGED_FORM) from None

    def _typed(self, posted: Mapping[str, Any]) -> Draft:
        widgets = {name: field.widget for name, field in self.base_fields.items()}
        draft = {name: widget.value_from_datadict(posted, {}, name) for name, widget in widgets.items()}
        options = self.row_options({})
        return self._comparable(draft | {each.name: each.formsets.read(posted, **options) for each in self.row_lists})

    def _comparable(self, draft: Draft) -> Draft:
        fields = tidied({name: draft.get(name) for name in self.base_fields})
        return fields | {each.name: each.by_identity(draft[each.name]) for each in self.row_lists}

    def _row_errors(self) -> Iterator[str]:
        for each in self.lists.values():
            for number, form in enumerate(each.formset, start=1):
                for name, errors in form.errors.items():
                    label = f", “{form[name].label}”" if name in form.fields else ""
                    yield f"{each.shape.noun.capitalize()} {number}{label}: {' '.join(map(str, errors))}"

    def _in_words(self, disagreement: Disagreement) -> str:
        name, *within = disagreement.path
        if not within:
            return _what_they_saved(self.fields[name], disagreement.theirs)
        rows = self.lists[name]
        number, _, known_as = within[0].partition(" ")
        row = f"{rows.shape.noun.capitalize()} {f'“{known_as}”' if known_as else number}"
        if len(within) == 1:
            return f"{row}: they {'changed' if disagreement.theirs else 'removed'} it."
        return f"{row}, {_what_they_saved(rows.formset.empty_form.fields[within[1]], disagreement.theirs)}"


def _what_they_saved(field: forms.Field, value: Typed | str | None) -> str:
    labels = {str(choice): label for choice, label in getattr(field, "choices", ())}
    saved = "left it blank" if value is None else f"saved “{labels.get(str(value), value)}”"
    return f"{field.label}: they {saved}."
