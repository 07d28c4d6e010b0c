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
from campaign.forms.accounts import CredentialsForm, SignInForm
from campaign.forms.base import Form, Values
from campaign.models import Invitation, User
from campaign.services import invitations, seats
from campaign.views.dialogs import dialog, posted_data
from campaign.views.repeated_sign_ins import one_copy_at_a_time, repeatable, sign_in_and_redirect, sign_out_for_good
from campaign.views.replies import reply_refused

WELCOMES: dict[str, tuple[str, str]] = {
    Invitation.Kind.OWNER: ("Welcome to Journeyman", "Make the owner’s account. It can start campaigns."),
    Invitation.Kind.REFEREE: ("You are invited to referee", "With an account here you can start campaigns."),
    Invitation.Kind.RECOVERY: ("Set a new password", "This signs the account out everywhere else."),
}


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
        then=lambda user: sign_in_and_redirect(request, user, to=onward if safe else "/"),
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
    sign_out_for_good(request)
    return redirect("sign-in")


@repeatable
def join(request: HttpRequest, secret: str) -> HttpResponse:
    seat = seats.opened_by(secret)
    if request.method == "POST" and seat.user:
        return sign_in_and_redirect(request, seat.user, to=seat.campaign.get_absolute_url())
    displaced = request.user.is_authenticated and request.user != seat.user
    return render(request, "account/join.html", {"seat": seat, "displaced": displaced})


@one_copy_at_a_time
@repeatable
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    found = invitations.opened_by(secret)
    account = _account_to_accept_with(request, found)
    seat = found.member
    if seat:
        title = f"Join {seat.campaign}"
        lead = f"You are invited as a {seat.role}."
        onward = seat.campaign.get_absolute_url()
    else:
        title, lead = WELCOMES[found.kind]
        onward = "/"
    if account:
        form = Form(posted_data(request))
        submit = f"Accept as {account}"
    else:
        invited = seat or found.user
        form = CredentialsForm(posted_data(request), initial={"name": invited.name if invited else None})
        submit = "Save password" if found.user else "Create account"
    return dialog(
        request,
        form,
        lambda values: invitations.accept(invitation=found, user=account, **values),
        then=lambda user: sign_in_and_redirect(request, user, to=onward),
        keyed=False,
        template="account/invitation.html",
        title=title,
        lead=lead,
        submit=submit,
        may_sign_in=not account and found.kind in (Invitation.Kind.SEAT, Invitation.Kind.REFEREE),
    )


def _account_to_accept_with(request: HttpRequest, invitation: Invitation) -> User | None:
    """Someone signed in with a password accepts as themselves, unless the link is to recover a particular account."""
    user = request.user
    if isinstance(user, User) and user.has_usable_password() and not invitation.user:
        return user
    return None
