"""A person's own account, and the owner's invitations."""

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.formats import date_format
from django.views.decorators.http import require_POST

from campaign.errors import Refusal
from campaign.forms.base import Form, Values
from campaign.forms.fields import Password, Text
from campaign.models import Invitation, User
from campaign.services import accounts, invitations
from campaign.views.arrivals import arrive, in_turn, repeatable
from campaign.views.decorators import sign_in_required
from campaign.views.dialogs import dialog, posted_data, show_dialog
from campaign.views.forewarning import after_warning
from campaign.views.replies import public_address, reply_done
from campaign.views.signing_in import CredentialsForm


class PasswordForm(CredentialsForm):
    current = Password("Current password", "current-password")
    field_order = ["name", "current", "password"]


class TokenForm(Form):
    name = Text("What will use it", required=True, placeholder="Dice bot")


class FarewellForm(Form):
    current = Password("Your password", "current-password")


@sign_in_required
def account(request: HttpRequest, user: User) -> HttpResponse:
    context: Values = {"tokens": user.tokens.order_by("created")}
    if user.is_owner:
        context["referees"] = User.objects.filter(creates_campaigns=True, is_owner=False).order_by("username")
        context["invitations"] = invitations.standing().filter(kind=Invitation.Kind.REFEREE).order_by("expires")
    return render(request, "account/account.html", context)


@in_turn
@repeatable
@sign_in_required
def password(request: HttpRequest, user: User) -> HttpResponse:
    def save(values: Values) -> None:
        accounts.set_password(user=user, **values)
        auth.update_session_auth_hash(request, user)

    first = not user.has_usable_password()
    return dialog(
        request,
        (CredentialsForm if first else PasswordForm)(posted_data(request), initial={"name": user.name}),
        save,
        then=lambda _: arrive(request, user, to=reverse("account"), message="Your password is saved."),
        keyed=False,
        title="Set a password" if first else "Change your password",
        lead="Your link and tokens will stop working, and you will sign in with this name instead."
        if first
        else "You will be signed out on every other device.",
        submit="Save password",
    )


@sign_in_required
def delete(request: HttpRequest, user: User) -> HttpResponse:
    def leave(values: Values) -> None:
        if user.has_usable_password() and not user.check_password(values["current"]):
            raise Refusal("That is not your password.", "current")
        accounts.delete_account(user=user)
        auth.logout(request)

    return dialog(
        request,
        (FarewellForm if user.has_usable_password() else Form)(posted_data(request)),
        leave,
        then=lambda _: reply_done(request, "Your account is deleted.", to=reverse("sign-in")),
        keyed=False,
        title="Delete your account",
        lead="This cannot be undone. Your characters, and your name in the log, stay with their campaigns.",
        submit="Delete my account",
    )


@sign_in_required
def new_token(request: HttpRequest, user: User) -> HttpResponse:
    lead = "It acts as you, in all your campaigns. It is shown only this once."
    return dialog(
        request,
        TokenForm(posted_data(request)),
        lambda values: accounts.make_token(user=user, **values),
        then=lambda token: show_dialog(
            request, "account/secret.html", {"title": "Your token", "lead": lead, "secret": token, "back": "/account"}
        ),
        keyed=False,
        title="New API token",
        submit="Make token",
    )


@sign_in_required
def revoke_token(request: HttpRequest, user: User, token: str) -> HttpResponse:
    def warn() -> str:
        name = accounts.token_of(user, token).name
        return f"Whatever uses the token “{name}” is shut out at once, until you give it a new one."

    return after_warning(
        request,
        warn,
        lambda: accounts.revoke_token(user=user, token=token),
        then=lambda _: reply_done(request, "The token is revoked.", back=reverse("account")),
        title="Revoke a token",
        submit="Revoke token",
    )


@require_POST
@sign_in_required
def invite_referee(request: HttpRequest, user: User) -> HttpResponse:
    link = public_address(request, invitations.invite_referee(owner=user))
    lead = f"Send this to one referee. It works once, within {invitations.LIFETIME.days} days."
    context = {"title": "An invitation to referee", "lead": lead, "secret": link, "qr": True, "back": "/account"}
    return show_dialog(request, "account/secret.html", context)


@sign_in_required
def withdraw_invitation(request: HttpRequest, user: User, invitation: str) -> HttpResponse:
    def warn() -> str:
        last_day = date_format(invitations.to_referee(user, invitation).expires, "j F")
        return f"Whoever holds the invitation that is open until {last_day} can no longer accept it."

    return after_warning(
        request,
        warn,
        lambda: invitations.withdraw(owner=user, invitation=invitation),
        then=lambda _: reply_done(request, "The invitation is withdrawn.", back=reverse("account")),
        title="Withdraw an invitation",
        submit="Withdraw invitation",
    )
