"""The referee's page of who sits at the table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign import access
from campaign.models import Member, Role
from campaign.services import invitations, seats
from campaign.views.dialogs import dialog, sent, show
from campaign.views.forms import Choice, EditForm, Form, Text
from campaign.views.guards import refereeing
from campaign.views.replies import done, public_address, tapped


class NewSeatForm(Form):
    name = Text("Their name", required=True)
    way = Choice(
        "They join as",
        radios=True,
        required=True,
        initial="link",
        choices=[
            ("link", "A player, by a link or QR code, with no sign-up"),
            (Role.PLAYER.value, "A player who signs in with a password"),
            (Role.REFEREE.value, "A co-referee, who sees every secret"),
        ],
    )


class SeatForm(EditForm):
    name = Text("Name", required=True)
    role = Choice("Role", Role.choices, required=True)


@refereeing
def people(request: HttpRequest, member: Member) -> HttpResponse:
    everyone = member.campaign.members.select_related("user").order_by("-role", "pk")
    invited = set(invitations.standing().filter(member__campaign=member.campaign).values_list("member", flat=True))
    return render(request, "people/list.html", {"seats": everyone, "invited": invited})


@refereeing
def add(request: HttpRequest, member: Member) -> HttpResponse:
    form = NewSeatForm(sent(request))
    return dialog(
        request,
        form,
        lambda values: (
            seats.add(
                member=member, name=values["name"], role=Role.REFEREE if values["way"] == Role.REFEREE else Role.PLAYER
            ).uid
        ),
        then=lambda seat: (_link if form.cleaned_data["way"] == "link" else _invitation)(request, member, seat),
        title="Add someone to the table",
        submit="Add and show link",
    )


@refereeing
def edit(request: HttpRequest, member: Member, seat: str) -> HttpResponse:
    found = access.seat(member, seat)
    form = SeatForm(sent(request), initial={"name": found.name, "role": found.role})
    form.remember()
    return dialog(
        request,
        form,
        lambda _: seats.edit(member=member, seat=seat, **form.changes),
        template="people/seat.html",
        title=found.name,
        submit="Save",
        back=member.campaign.url("people"),
        seat=found,
    )


@require_POST
@refereeing
def link(request: HttpRequest, member: Member, seat: str) -> HttpResponse:
    return _link(request, member, seat, afresh="afresh" in request.GET)


@require_POST
@refereeing
def invite(request: HttpRequest, member: Member, seat: str) -> HttpResponse:
    return _invitation(request, member, seat)


@require_POST
@refereeing
def revoke(request: HttpRequest, member: Member, seat: str) -> HttpResponse:
    return tapped(request, lambda: seats.revoke_link(member=member, seat=seat))


@refereeing
def remove(request: HttpRequest, member: Member, seat: str) -> HttpResponse:
    name = access.seat(member, seat).name
    onward = "/" if seat == member.uid else member.campaign.url("people")
    return dialog(
        request,
        Form(sent(request)),
        lambda _: seats.remove(member=member, seat=seat),
        then=lambda _: done(request, f"{name} has left the table.", to=onward),
        title=f"Remove {name}",
        lead="They lose their seat at once. Their characters and their rolls stay.",
        submit="Remove from the table",
    )


def _link(request: HttpRequest, member: Member, seat: str, afresh: bool = False) -> HttpResponse:
    path = seats.new_link(member=member, seat=seat, afresh=afresh)
    lead = "They can scan or open this on any device, as often as they like. It is shown only this once."
    return _hand_over(request, member, f"{access.seat(member, seat).name}’s link", lead, path)


def _invitation(request: HttpRequest, member: Member, seat: str) -> HttpResponse:
    path = invitations.invite_to_seat(member=member, seat=seat)
    lead = f"It works once, within {invitations.LIFETIME.days} days, and gives the seat to whoever accepts it."
    return _hand_over(request, member, f"{access.seat(member, seat).name}’s invitation", lead, path)


def _hand_over(request: HttpRequest, member: Member, title: str, lead: str, path: str) -> HttpResponse:
    link = public_address(request, path)
    local = link.startswith(("http://127.0.0.1", "http://localhost", "http://[::1]"))
    context = {"title": title, "lead": lead, "secret": link, "qr": True, "local": local}
    return show(request, "account/secret.html", {**context, "back": member.campaign.url("people")})
