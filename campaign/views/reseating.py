"""One page that seats the whole table: a code for each player, to show or to print."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign import addresses
from campaign.forms.seats import CodesForm
from campaign.models import Member, Role
from campaign.services import reseating
from campaign.views.decorators import referee_required
from campaign.views.dialogs import posted_data
from campaign.views.replies import addresses_for_links


@referee_required
def codes(request: HttpRequest, member: Member) -> HttpResponse:
    players = list(member.campaign.members.filter(role=Role.PLAYER).select_related("user").order_by("pk"))
    needing = [seat.uid for seat in players if reseating.is_stranded(seat) or not _has_a_way_in(seat)]
    remarks = {seat.uid: f"{seat.name}: {_standing(seat)}" for seat in players}
    form = CodesForm(posted_data(request), remarks, needing, addresses_for_links(request))
    if not form.is_valid():
        context = {"form": form, "has_players": bool(players)}
        return render(request, "people/choose_codes.html", context, status=422 if form.errors else 200)
    ways_in = reseating.reseat(member=member, **form.cleaned_data)
    is_local = addresses.is_on_this_computer(form.cleaned_data["address"])
    return render(request, "people/codes.html", {"ways_in": ways_in, "is_local": is_local})


def _has_a_way_in(seat: Member) -> bool:
    return bool(seat.link_digest) or seat.has_a_password


def _standing(seat: Member) -> str:
    if reseating.is_stranded(seat):
        return "knows only an old address"
    if not _has_a_way_in(seat):
        return "has no link"
    return "needs no new code" if seat.address else "has a way in already"
