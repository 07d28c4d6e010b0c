"""The form of a dialog that asks only whether to go ahead."""

from django import forms

from campaign.forms.base import Form


class ConfirmationForm(Form):
    warning_seen = forms.CharField(widget=forms.HiddenInput, required=False)
