"""The base of every form that changes stored values, which keeps a stale page from undoing a newer save."""

from typing import Any

from django import forms
from django.core.signing import BadSignature, Signer
from pydantic_core import to_jsonable_python

from campaign.errors import Clash, Refusal
from campaign.forms.base import DAMAGED_FORM, Form
from campaign.forms.fields import Ticks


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
        """Works out the values that the form was opened with. Call it once the fields and choices are settled."""
        try:
            carried = Signer().unsign_object(self.data["opened_with"]) if "opened_with" in self.data else {}
        except BadSignature:
            raise Refusal(DAMAGED_FORM) from None
        self.opened_with = {name: carried.get(name, self._stored(name)) for name in self.fields}
        # A field that was neither on the page nor sent, as when it has been added since, is left as it is.
        self._absent = {name for name in self.fields if name not in carried and self._omitted(name)}
        for name, field in self.fields.items():
            if self.is_bound and isinstance(field, Ticks) and name not in self._absent:
                self._carry_ticks_over(name)

    @property
    def signed_opened_with(self) -> str:
        return Signer().sign_object(self.opened_with) if self.opened_with else ""

    @property
    def changes(self) -> dict[str, Any]:
        """The fields that the user changed, leaving out those whose new value is already stored."""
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
