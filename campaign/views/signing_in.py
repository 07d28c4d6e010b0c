"""The ways in: a password, a player's link, or an invitation. Opening a link changes nothing until its button."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from campaign import limits
from campaign.errors import Refusal
from campaign.forms.accounts import CredentialsForm, RecoveryForm, SignInForm
from campaign.forms.base import Form, Values
from campaign.models import Invitation, Member, User
from campaign.services import invitations, merging, seats
from campaign.views.decorators import LINK_COOKIE
from campaign.views.dialogs import dialog, posted_data, show_dialog
from campaign.views.repeated_sign_ins import (
    one_copy_at_a_time,
    redirect_signed_in,
    repeatable,
    sign_in_and_redirect,
    sign_out_for_good,
)
from campaign.views.replies import reply_done, reply_refused
from campaign.wording import and_list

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
        has_lost_its_link=bool(request.COOKIES.get(LINK_COOKIE)) and not request.user.is_authenticated,
        has_owner=invitations.site_has_owner(),
        link_seats=_describe_seats(_link_account(request)),
    )


def locked_out(request: HttpRequest, *args: Any) -> HttpResponse:
    minutes = settings.AXES_COOLOFF_TIME.seconds // 60
    return reply_refused(request, f"Too many wrong passwords for that name. Try again in {minutes} minutes.", 429)


def sign_out(request: HttpRequest) -> HttpResponse:
    """Someone who came by a link is shown this as a page first, since they will need the link to return."""
    if request.method == "POST":
        sign_out_for_good(request)
        response = reply_done(request, "", to=reverse("sign-in"))
        response.delete_cookie(LINK_COOKIE)
        return response
    if not request.user.is_authenticated:
        return redirect("sign-in")
    context = {"title": "Sign out", "submit": "Sign out", "form": Form(), "by_link": bool(_link_account(request))}
    return show_dialog(request, "account/sign_out.html", context)


@repeatable
def join(request: HttpRequest, secret: str) -> HttpResponse:
    seat = seats.opened_by(secret)
    if request.method == "POST" and seat.user:
        return sign_in_and_redirect(request, seat.user, to=seat.campaign.get_absolute_url())
    if request.user == seat.user:
        return redirect(seat.campaign)
    context = _join_context(request, seat, secret)
    return render(request, "account/join.html", {"form": _keeping_form(request), **context})


@one_copy_at_a_time
@repeatable
def keep(request: HttpRequest, secret: str) -> HttpResponse:
    """Adds a link's seat to the account that is signed in."""
    seat = seats.opened_by(secret)
    user = request.user
    if not isinstance(user, User):
        return redirect("join", secret)
    message = "This seat is now part of your account. From now on, sign in with your name and password."

    def to_table(_: None) -> HttpResponse:
        auth.update_session_auth_hash(request, user)
        return redirect_signed_in(request, user, to=seat.campaign.get_absolute_url(), message=message)

    return dialog(
        request,
        _keeping_form(request),
        lambda values: seats.keep(secret=secret, user=user, **values),
        then=to_table,
        keyed=False,
        template="account/join.html",
        **_join_context(request, seat, secret),
    )


def _keeping_form(request: HttpRequest) -> Form:
    link_account = _link_account(request)
    if link_account:
        return CredentialsForm(posted_data(request), initial={"name": link_account.name})
    return Form(posted_data(request))


def _join_context(request: HttpRequest, seat: Member, secret: str) -> Values:
    """`displaced` is the account that taking the seat would sign out."""
    context: Values = {"seat": seat, "secret": secret}
    user = request.user
    if isinstance(user, User) and seat.user and user != seat.user:
        context["displaced"] = user.name
        context["link_seats"] = _describe_seats(_link_account(request))
        context["shared_table"] = merging.shared_table(user, seat.user)
    return context


@one_copy_at_a_time
@repeatable
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    found = invitations.opened_by(secret)
    account = _account_to_accept_with(request, found)
    link_account = _link_account(request)
    can_bring = bool(link_account and invitations.can_bring(found, link_account))
    brought = link_account if can_bring and "alone" not in request.GET else None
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
        invited = seat or found.user or brought
        may_keep_tokens = found.user and found.user.has_usable_password() and found.user.tokens.exists()
        form_class = RecoveryForm if may_keep_tokens else CredentialsForm
        form = form_class(posted_data(request), initial={"name": invited.name if invited else None})
        submit = "Save password" if found.user else "Create account"
    return dialog(
        request,
        form,
        lambda values: invitations.accept(invitation=found, user=account, link_account=brought, **values),
        then=lambda user: sign_in_and_redirect(request, user, to=onward),
        keyed=False,
        template="account/invitation.html",
        title=title,
        lead=lead,
        submit=submit,
        may_sign_in=not account and found.kind in (Invitation.Kind.SEAT, Invitation.Kind.REFEREE),
        link_seats=_describe_seats(link_account),
        can_bring=can_bring,
        brings=bool(brought),
    )


def _account_to_accept_with(request: HttpRequest, invitation: Invitation) -> User | None:
    """Someone signed in with a password accepts as themselves, unless the link is to recover a particular account."""
    user = request.user
    if isinstance(user, User) and user.has_usable_password() and not invitation.user:
        return user
    return None


def _link_account(request: HttpRequest) -> User | None:
    """The account that this browser is signed in to, if a link opened it."""
    user = request.user
    return user if isinstance(user, User) and not user.has_usable_password() else None


def _describe_seats(user: User | None) -> str:
    if user is None:
        return ""
    held = user.seats.select_related("campaign").order_by("campaign__name")
    return and_list([f"{seat.name} in {seat.campaign}" for seat in held])
