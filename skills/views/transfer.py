"""Importing a party or a campaign, and downloading."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaign import limits
from campaign.errors import Missing, Refusal
from campaign.models import Member, User
from campaign.services import campaigns
from campaign.views.dialogs import Values, dialog, sent
from campaign.views.forms import Form
from campaign.views.guards import refereeing, seated, signed_in
from campaign.views.replies import act_once, done
from campaign.views.uploads import UploadForm, carried, carry, contents
from skills.reading.parties import roster_of
from skills.rules.basics import ABILITIES, count, listed
from skills.rules.drafts import Draft, newcomers
from skills.services import characters
from skills.transfer import checking, exporting, parties, spreadsheets
from skills.transfer.importing import Import


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class PartyFileForm(UploadForm):
    file = forms.Field(label="A CSV, TSV, xlsx or ods file, or Foundry actors", widget=SeveralFiles, required=False)


@refereeing
def import_party(request: HttpRequest, member: Member) -> HttpResponse:
    if "party" in request.POST:
        drafts = carried(list[Draft], request.POST["party"])
        ids, skipped = act_once(request, lambda: characters.enter_party(member=member, drafts=drafts))
        message = f"{count(len(ids), 'character')} joined." + (f" Skipped {listed(skipped)}." if skipped else "")
        return done(request, message, to=member.campaign.get_absolute_url())
    form, roster = PartyFileForm(sent(request), request.FILES or None), roster_of(member)
    context: Values = {"form": form}
    if form.is_valid():
        try:
            reading = parties.read(form.contents(), roster.rules)
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            new, skipped = newcomers(reading.drafts, (each.name for each in roster.characters.values()))
            context |= {"rows": [(draft, [draft.scores.get(name) for name in ABILITIES]) for draft in new]}
            context |= {
                "skipped": skipped,
                "reading": reading,
                "party": carry(list[Draft], new),
                "abilities": ABILITIES,
            }
    return render(request, "transfer/party.html", context, status=422 if form.errors else 200)


class CampaignFileForm(Form):
    file = forms.FileField(label="The exported file", allow_empty_file=True)


@signed_in
def import_campaign(request: HttpRequest, user: User) -> HttpResponse:
    def bring(values: Values) -> str:
        prepared = Import(checking.read(contents(values["file"], limits.CAMPAIGN_BYTES)))
        return act_once(request, lambda: prepared.save(user=user).campaign.get_absolute_url())

    campaigns.must_create(user)
    return dialog(
        request,
        CampaignFileForm(sent(request), request.FILES or None),
        bring,
        then=lambda to: done(request, "The campaign is here. Give its players new links under People.", to=to),
        keyed=False,
        title="Import a campaign",
        lead="This always makes a new campaign, and changes none that you have.",
        submit="Import",
    )


def _download(member: Member, content: bytes, ending: str, kind: str) -> HttpResponse:
    name = f"{slugify(member.campaign.name) or 'campaign'}{ending}"
    return HttpResponse(content, kind, headers={"Content-Disposition": content_disposition_header(True, name)})


@refereeing
def export(request: HttpRequest, member: Member) -> HttpResponse:
    return _download(member, exporting.export(member=member), ".journeyman.json", "application/json")


@seated
def spreadsheet(request: HttpRequest, member: Member, name: str) -> HttpResponse:
    if name not in spreadsheets.SPREADSHEETS:
        raise Missing("There is no such spreadsheet.")
    content = spreadsheets.written(spreadsheets.SPREADSHEETS[name](member))
    return _download(member, content, f"-{name}.csv", "text/csv; charset=utf-8")
