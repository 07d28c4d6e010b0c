"""The referee's page of who sits at the table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign import access
from campaign.forms.base import Form, Values
from campaign.forms.seats import NewSeatForm, SeatForm
from campaign.models import Member, Role
from campaign.services import invitations, reseating, seats
from campaign.views.decorators import referee_required
from campaign.views.dialogs import confirm, dialog, posted_data, show_link
from campaign.views.replies import addresses_for_links, reply_done


@referee_required
def people(request: HttpRequest, member: Member) -> HttpResponse:
    everyone = member.campaign.members.select_related("user").order_by("-role", "pk")
    invited = set(invitations.unexpired().filter(member__campaign=member.campaign).values_list("member", flat=True))
    return render(request, "people/list.html", {"seats": everyone, "invited": invited})


@referee_required
def add(request: HttpRequest, member: Member) -> HttpResponse:
    def add_seat(values: Values) -> str:
        role = Role.REFEREE if values["way"] == Role.REFEREE else Role.PLAYER
        return seats.add(member=member, name=values["name"], role=role).uid

    def show_way_in(seat: str) -> HttpResponse:
        if form.cleaned_data["way"] == "link":
            return _show_link(request, member, seat, seats.new_link(member=member, seat=seat))
        return _show_invitation(request, member, seat, invitations.invite_to_seat(member=member, seat=seat))

    form = NewSeatForm(posted_data(request))
    return dialog(
        request,
        form,
        add_seat,
        then=show_way_in,
        title="Add someone to the table",
        submit="Add and show link",
    )


@referee_required
def edit(request: HttpRequest, member: Member, seat: str) -> HttpResponse:
    found = access.seat(member, seat)
    form = SeatForm(posted_data(request), initial={"name": found.name, "role": found.role})
    form.fields["role"].help_text = seats.stepping_down_warning(found)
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
        has_link=seats.has_link(found),
        is_invited=invitations.is_invited(found),
    )


@referee_required
def link(request: HttpRequest, member: Member, seat: str) -> HttpResponse:
    found = access.seat(member, seat)
    afresh = "afresh" in request.GET
    return confirm(
        request,
        lambda: seats.new_link_warning(found, afresh),
        lambda: seats.new_link(member=member, seat=seat, afresh=afresh),
        then=lambda path: _show_link(request, member, seat, path),
        keyed=False,
        title=f"Seat {found.name} afresh" if afresh else f"A new link for {found.name}",
        submit="Seat afresh" if afresh else "Make the new link",
    )


@referee_required
def invite(request: HttpRequest, member: Member, seat: str) -> HttpResponse:
    found = access.seat(member, seat)
    return confirm(
        request,
        lambda: invitations.invitation_warning(found),
        lambda: invitations.invite_to_seat(member=member, seat=seat),
        then=lambda path: _show_invitation(request, member, seat, path),
        keyed=False,
        title=f"A new invitation for {found.name}",
        submit="Make the invitation",
    )


@referee_required
def revoke(request: HttpRequest, member: Member, seat: str) -> HttpResponse:
    found = access.seat(member, seat)
    has_link = seats.has_link(found)
    return confirm(
        request,
        lambda: seats.revoking_warning(found),
        lambda: seats.revoke_link(member=member, seat=seat),
        then=lambda report: reply_done(request, report, back=member.campaign.url("people")),
        title=f"Revoke {found.name}’s link" if has_link else f"Withdraw {found.name}’s invitation",
        submit="Revoke link" if has_link else "Withdraw invitation",
    )


@referee_required
def remove(request: HttpRequest, member: Member, seat: str) -> HttpResponse:
    found = access.seat(member, seat)
    other_losses = seats.stepping_down_warning(found)
    onward = "/" if seat == member.uid else member.campaign.url("people")
    return dialog(
        request,
        Form(posted_data(request)),
        lambda _: seats.remove(member=member, seat=seat),
        then=lambda _: reply_done(request, f"{found.name} has left the table.", to=onward),
        title=f"Remove {found.name}",
        lead=f"They lose their seat at once. Their characters and their rolls stay. {other_losses}",
        submit="Remove from the table",
    )


def _show_link(request: HttpRequest, member: Member, seat: str, path: str) -> HttpResponse:
    reseating.note_address(access.seat(member, seat), addresses_for_links(request)[0])
    lead = "They can scan or open this on any device, as often as they like. It is shown only this once."
    return _show_secret(request, member, f"{access.seat(member, seat).name}’s link", lead, path)


def _show_invitation(request: HttpRequest, member: Member, seat: str, path: str) -> HttpResponse:
    lead = f"It works once, within {invitations.LIFETIME.days} days, and gives the seat to whoever accepts it."
    return _show_secret(request, member, f"{access.seat(member, seat).name}’s invitation", lead, path)


def _show_secret(request: HttpRequest, member: Member, title: str, lead: str, path: str) -> HttpResponse:
    return show_link(request, path, title=title, lead=lead, back=member.campaign.url("people"))
