"""The form that takes another tool's calendar."""

from django import forms

from campaign.forms.uploads import UploadForm


class CalendarFileForm(UploadForm):
    file = forms.FileField(label="The calendar’s JSON file", required=False, allow_empty_file=True)
