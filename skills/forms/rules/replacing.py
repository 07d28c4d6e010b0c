"""The forms that take rules from elsewhere: a preset, a book or a rules file."""

from typing import Any

from django import forms

from campaign import files
from campaign.errors import Refusal
from campaign.forms.base import Form
from campaign.forms.fields import Choice
from campaign.forms.uploads import UploadForm, read_from_last_step, sign_for_next_step
from skills.forms.campaigns import BOOK_CHOICES, PRESET_CHOICES, ThievesChoice
from skills.rules import read_rules


class PresetForm(Form):
    preset = Choice("Skill system", PRESET_CHOICES, radios=True, required=True)


class BookForm(ThievesChoice):
    book = Choice("Book of chances", BOOK_CHOICES, radios=True, required=True)
    field_order = ("book",)

    def __init__(self, preset: str, data: object) -> None:
        super().__init__(data)
        self.keep("book", self.tick_for(preset))


class RulesFileForm(UploadForm):
    """The file is sent once, for its preview. That page carries its text back as `previewed`."""

    file = forms.FileField(label="The rules file", required=False, allow_empty_file=True)
    signed_text = ""

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        try:
            text = self._text()
            parsed = files.json_of(text)
            read_rules(parsed)
        except Refusal as refusal:
            self.refuse(refusal)
            return self.cleaned_data
        self.signed_text = sign_for_next_step(str, text)
        return {"parsed": parsed}

    def _text(self) -> str:
        if "previewed" in self.data:
            return read_from_last_step(str, self.data["previewed"])
        return files.text_of(self.contents()[0])
