"""The files that a party or a campaign is imported from."""

from django import forms

from campaign.forms.base import Form
from campaign.forms.uploads import UploadForm


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class PartyFileForm(UploadForm):
    file = forms.Field(
        label="A CSV, TSV, xlsx, ods or Markdown file, or Foundry actors", widget=SeveralFiles, required=False
    )


class CampaignFileForm(Form):
    file = forms.FileField(label="The exported file", allow_empty_file=True)
