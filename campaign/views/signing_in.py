"""The ways in: a password, a player's link, or an invitation. Opening a link changes nothing until its button."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from campaign import limits
from campaign.errors import Refusal
from campaign.forms.base import Form, Values
from campaign.forms.fields import Password, Text
from campaign.models import Invitation, User
from campaign.services import invitations, seats
from campaign.views.arrivals import enter, in_turn, leave, repeatable
from campaign.views.dialogs import dialog, posted_data
from campaign.views.replies import reply_refused

WELCOMES: dict[str, tuple[str, str]] = {
    Invitation.Kind.OWNER: ("Welcome to Journeyman", "Make the owner’s account. It can start campaigns."),
    Invitation.Kind.REFEREE: ("You are invited to referee", "With an account here you can start campaigns."),
    Invitation.Kind.RECOVERY: ("Set a new password", "This signs the account out everywhere else."),
}


class NamedForm(Form):
    name = Text("Your name", required=True)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["name"].widget.attrs |= {"autocomplete": "username"}


class SignInForm(NamedForm):
    password = Password("Password", "current-password")


class CredentialsForm(NamedForm):
    password = Password("Choose a password", help_text="At least 8 characters.")


@repeatable
def sign_in(request: HttpRequest) -> HttpResponse:
    def check(values: Values) -> User:
        username = limits.clean_name(User.normalize_username(values["name"]))
        user = auth.authenticate(request, username=username, password=values["password"])
        if user is None:
            raise Refusal("That name and password do not match.", "password")
        return user

    onward = request.GET.get("next", "")
    safe = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, request.get_host())
    return dialog(
        request,
        SignInForm(posted_data(request)),
        check,
        then=lambda user: enter(request, user, to=onward if safe else "/"),
        keyed=False,
        template="account/sign_in.html",
        title="Sign in",
        submit="Sign in",
        has_owner=invitations.site_has_owner(),
    )


def locked_out(request: HttpRequest, *args: Any) -> HttpResponse:
    minutes = settings.AXES_COOLOFF_TIME.seconds // 60
    return reply_refused(request, f"Too many wrong passwords for that name. Try again in {minutes} minutes.", 429)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    leave(request)
    return redirect("sign-in")


@repeatable
def join(request: HttpRequest, secret: str) -> HttpResponse:
    seat = seats.opened_by(secret)
    if request.method == "POST" and seat.user:
        return enter(request, seat.user, to=seat.campaign.get_absolute_url())
    displaced = request.user.is_authenticated and request.user != seat.user
    return render(request, "account/join.html", {"seat": seat, "displaced": displaced})


@in_turn
@repeatable
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    found = invitations.opened_by(secret)
    seat, user = found.member, request.user
    known = user if isinstance(user, User) and user.has_usable_password() and not found.user else None
    named = seat or found.user
    title, lead = (f"Join {seat.campaign}", f"You are invited as a {seat.role}.") if seat else WELCOMES[found.kind]
    return dialog(
        request,
        Form(posted_data(request))
        if known
        else CredentialsForm(posted_data(request), initial={"name": named and named.name}),
        lambda values: invitations.accept(invitation=found, user=known, **values),
        then=lambda user: enter(request, user, to=seat.campaign.get_absolute_url() if seat else "/"),
        keyed=False,
        template="account/invitation.html",
        title=title,
        lead=lead,
        submit=f"Accept as {known}" if known else "Save password" if found.user else "Create account",
        may_sign_in=not known and found.kind in (Invitation.Kind.SEAT, Invitation.Kind.REFEREE),
    )
