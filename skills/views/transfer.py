"""Importing a party or a campaign, and downloading."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaign import limits
from campaign.errors import Missing, Refusal
from campaign.forms.base import Values
from campaign.forms.uploads import read_from_last_step, read_upload, sign_for_next_step
from campaign.models import Member, User
from campaign.services import campaigns, seats
from campaign.views.decorators import referee_required, seat_required, sign_in_required
from campaign.views.dialogs import dialog, posted_data
from campaign.views.replies import reply_done, submit_once
from campaign.wording import and_list, counted
from skills.forms.transfer import CampaignFileForm, PartyFileForm
from skills.rules import newcomers
from skills.selectors.parties import roster_of
from skills.services.characters.entering import enter_party
from skills.transfer.campaign_file import exporting
from skills.transfer.campaign_file.importing import PreparedImport
from skills.transfer.rosters import downloads, files
from skills.transfer.rosters.reading import ImportedParty


@referee_required
def import_party(request: HttpRequest, member: Member) -> HttpResponse:
    """The first step reads the files and shows who would join. The second sends those characters back as `party`."""
    if "party" in request.POST:
        return _enter_party(request, member)
    form = PartyFileForm(posted_data(request), request.FILES or None)
    context: Values = {"form": form}
    if form.is_valid():
        try:
            context |= _party_preview(form, member)
        except Refusal as refusal:
            form.refuse(refusal)
    return render(request, "transfer/party.html", context, status=422 if form.errors else 200)


def _party_preview(form: PartyFileForm, member: Member) -> Values:
    roster = roster_of(member)
    reading = files.read_roster_files(form.contents(), roster.rules)
    new, skipped = newcomers(reading.drafts, (each.name for each in roster.characters.values()))
    players = {draft.name: reading.players[draft.name] for draft in new if draft.name in reading.players}
    return {
        "rows": [(draft.under_own_names(roster.skill_named), players.get(draft.name)) for draft in new],
        "has_points": bool(roster.rules.points),
        "skipped": skipped,
        "reading": reading,
        "has_players": bool(players),
        "has_notes": any(draft.notes for draft in new if draft.name in players),
        "unseated": seats.unseated(member, players.values()),
        "party": sign_for_next_step(ImportedParty, ImportedParty(new, players)),
    }


def _enter_party(request: HttpRequest, member: Member) -> HttpResponse:
    party = read_from_last_step(ImportedParty, request.POST["party"])
    players = party.players if "seats" in request.POST else {}
    joined, skipped = submit_once(request, lambda: enter_party(member=member, drafts=party.drafts, players=players))
    message = f"{counted(len(joined), 'character')} joined."
    if skipped:
        message += f" Skipped {and_list(skipped)}."
    if joined and players:
        message += " Their players’ links are made under People."
    return reply_done(request, message, to=member.campaign.get_absolute_url())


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
