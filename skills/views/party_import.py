"""Importing a party: reading its files, showing who would join, and entering those whom the referee keeps."""

from dataclasses import dataclass
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.errors import Refusal
from campaign.forms.base import Values
from campaign.forms.uploads import read_from_last_step, sign_for_next_step
from campaign.models import Member
from campaign.services import seats
from campaign.views.decorators import referee_required
from campaign.views.dialogs import posted_data
from campaign.views.replies import reply_done, submit_once
from campaign.wording import and_list, counted
from skills.forms.transfer import PartyFileForm
from skills.rules import CharacterDraft, UnknownName, newcomers
from skills.selectors.parties import roster_of
from skills.services.characters.entering import enter_party
from skills.services.setup.class_names import with_classes_corrected
from skills.transfer.rosters import files
from skills.transfer.rosters.reading import ImportedParty


@dataclass(frozen=True)
class Arrival:
    draft: CharacterDraft
    player: str
    unknown_names: list[UnknownName]


@referee_required
def import_party(request: HttpRequest, member: Member) -> HttpResponse:
    """The first step reads the files and shows who would join. The second sends those characters back as `party`."""
    if "party" in request.POST:
        return _enter_party(request, member)
    if "back" in request.POST:
        form = PartyFileForm(None, initial={"pasted": request.POST["back"]})
    else:
        form = PartyFileForm(posted_data(request), request.FILES or None)
    context: Values = {"form": form}
    if form.is_valid():
        try:
            context |= _preview(form, member)
        except Refusal as refusal:
            form.refuse(refusal)
    return render(request, "transfer/party.html", context, status=422 if form.errors else 200)


def _preview(form: PartyFileForm, member: Member) -> Values:
    roster = roster_of(member)
    names = roster.party.calling_names
    reading = files.read_roster_files(form.contents(), roster.rules, names)
    new, skipped = newcomers(reading.drafts, (each.name for each in roster.characters.values()))
    players = {draft.name: reading.players[draft.name] for draft in new if draft.name in reading.players}
    arrivals = [
        Arrival(
            draft.under_own_names(roster.skill_named),
            players.get(draft.name, ""),
            names.unknown(draft.character_class, draft.race),
        )
        for draft in new
    ]
    return {
        "arrivals": arrivals,
        "classes": sorted(names.classes.values()),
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
    kept = {place: draft for place, draft in enumerate(party.drafts) if f"take-{place}" in request.POST}
    classes = {draft.name: request.POST.get(f"class-{place}", draft.character_class) for place, draft in kept.items()}
    correct = partial(with_classes_corrected, classes=classes)
    joined, skipped = submit_once(
        request, lambda: enter_party(member=member, drafts=list(kept.values()), players=players, correct=correct)
    )
    message = f"{counted(len(joined), 'character')} joined."
    if skipped:
        message += f" Skipped {and_list(skipped)}."
    if joined and players:
        message += " Their players’ links are made under People."
    return reply_done(request, message, to=member.campaign.get_absolute_url())
