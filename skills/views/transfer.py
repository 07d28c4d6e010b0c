"""Importing a campaign, and downloading."""

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaign import limits
from campaign.errors import Missing
from campaign.forms.base import Values
from campaign.forms.uploads import read_upload
from campaign.models import Member, User
from campaign.services import campaigns
from campaign.views.decorators import referee_required, seat_required, sign_in_required
from campaign.views.dialogs import dialog, posted_data
from campaign.views.replies import reply_done, submit_once
from skills.forms.transfer import CampaignFileForm
from skills.transfer.campaign_file import exporting
from skills.transfer.campaign_file.importing import PreparedImport
from skills.transfer.rosters import downloads


@sign_in_required
def import_campaign(request: HttpRequest, user: User) -> HttpResponse:
    def save(values: Values) -> str:
        content = read_upload(values["file"], limits.CAMPAIGN_BYTES)
        prepared = PreparedImport(content)
        return submit_once(request, lambda: prepared.save(user=user).campaign.get_absolute_url())

    campaigns.require_creator(user)
    return dialog(
        request,
        CampaignFileForm(posted_data(request), request.FILES or None),
        save,
        then=lambda to: reply_done(request, "The campaign is here. Give its players new links under People.", to=to),
        keyed=False,
        title="Import a campaign",
        lead="This always makes a new campaign, and changes none that you have.",
        submit="Import",
    )


def as_download(member: Member, content: bytes, ending: str, content_type: str) -> HttpResponse:
    name = f"{slugify(member.campaign.name) or 'campaign'}{ending}"
    return HttpResponse(content, content_type, headers={"Content-Disposition": content_disposition_header(True, name)})


@referee_required
def export(request: HttpRequest, member: Member) -> HttpResponse:
    return as_download(member, exporting.export(member=member), ".journeyman.json", "application/json")


@seat_required
def spreadsheet(request: HttpRequest, member: Member, name: str) -> HttpResponse:
    if name not in downloads.SPREADSHEETS:
        raise Missing("There is no such spreadsheet.")
    content = downloads.written(downloads.SPREADSHEETS[name](member))
    return as_download(member, content, f"-{name}.csv", "text/csv; charset=utf-8")
