"""Files that people send, and what is carried from the preview of one to its import."""

from typing import TypeVar

from django import forms
from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from django.utils.datastructures import MultiValueDict
from pydantic import TypeAdapter

from campaign import limits
from campaign.errors import Refusal
from campaign.forms.base import Form
from campaign.forms.fields import Text

Value = TypeVar("Value")


def read_upload(file: UploadedFile, largest: int = limits.FILE_BYTES) -> bytes:
    if (file.size or 0) > largest:
        raise Refusal(f"{file.name} is larger than the limit of {largest // limits.MEGABYTE} MB.", "file")
    return bytes(file.read())


class UploadForm(Form):
    """A subclass names its `file` field."""

    pasted = Text("Or paste it here", strip=False, widget=forms.Textarea({"rows": 6, "spellcheck": "false"}))
    field_order = ["file", "pasted"]

    def contents(self) -> list[bytes]:
        """The files chosen, or else the pasted text."""
        chosen = self.files.getlist("file") if isinstance(self.files, MultiValueDict) else []
        if chosen:
            return [read_upload(file) for file in chosen]
        pasted = self.cleaned_data["pasted"]
        if not pasted.strip():
            raise Refusal("Choose a file, or paste its text.", "file")
        # The byte order mark saves the reader from guessing the encoding.
        return [pasted.encode("utf-8-sig")]

    def refuse(self, refusal: Refusal) -> None:
        was_pasted = self.data.get("pasted") and not self.files
        self.add_error("pasted" if was_pasted else "file", refusal.message)


def sign_for_next_step(kind: type[Value], value: Value) -> str:
    """For a hidden field, so that the server keeps nothing between the two steps."""
    return signing.dumps(TypeAdapter(kind).dump_python(value, mode="json"), salt=repr(kind), compress=True)


def read_from_last_step(kind: type[Value], text: str) -> Value:
    try:
        return TypeAdapter(kind).validate_python(signing.loads(text, salt=repr(kind)))
    except signing.BadSignature:
        raise Refusal("That preview is no longer valid. Choose the file again.") from None
