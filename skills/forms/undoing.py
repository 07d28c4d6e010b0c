"""Undo and redo."""

from django import forms

from campaign.forms.base import Form
from campaign.forms.fields import Text


class ExpectedEntryForm(Form):
    """Names the entry that the dialog showed, so that a newer one is not taken back in its place."""

    expected = Text("", required=True, widget=forms.HiddenInput)
