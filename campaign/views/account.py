"""A person's own account, and the owner's invitations."""

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.formats import date_format
from django.views.decorators.http import require_POST

from campaign.errors import Refusal
from campaign.forms.accounts import ChangePasswordForm, CredentialsForm, DeleteAccountForm, TokenForm
from campaign.forms.base import Form, Values
from campaign.models import Invitation, User
from campaign.services import accounts, invitations
from campaign.views.decorators import sign_in_required
from campaign.views.dialogs import confirm, dialog, posted_data, show_dialog
from campaign.views.repeated_sign_ins import one_copy_at_a_time, redirect_signed_in, repeatable
from campaign.views.replies import public_address, reply_done


@sign_in_required
def account(request: HttpRequest, user: User) -> HttpResponse:
    context: Values = {"tokens": user.tokens.order_by("created")}
    if user.is_owner:
        context["referees"] = User.objects.filter(creates_campaigns=True, is_owner=False).order_by("username")
        context["invitations"] = invitations.unexpired().filter(kind=Invitation.Kind.REFEREE).order_by("expires")
    return render(request, "account/account.html", context)


@one_copy_at_a_time
@repeatable
@sign_in_required
def password(request: HttpRequest, user: User) -> HttpResponse:
    def save(values: Values) -> None:
        accounts.set_password(user=user, **values)
        auth.update_session_auth_hash(request, user)

    form_class: type[Form]
    if user.has_usable_password():
        form_class = ChangePasswordForm
        title = "Change your password"
        lead = "You will be signed out on every other device."
    else:
        form_class = CredentialsForm
        title = "Set a password"
        lead = "Your link and tokens will stop working, and you will sign in with this name instead."
    return dialog(
        request,
        form_class(posted_data(request), initial={"name": user.name}),
        save,
        then=lambda _: redirect_signed_in(request, user, to=reverse("account"), message="Your password is saved."),
        keyed=False,
        title=title,
        lead=lead,
        submit="Save password",
    )


@sign_in_required
def delete(request: HttpRequest, user: User) -> HttpResponse:
    def delete_and_sign_out(values: Values) -> None:
        if user.has_usable_password() and not user.check_password(values["current"]):
            raise Refusal("That is not your password.", "current")
        accounts.delete_account(user=user)
        auth.logout(request)

    form_class = DeleteAccountForm if user.has_usable_password() else Form
    return dialog(
        request,
        form_class(posted_data(request)),
        delete_and_sign_out,
        then=lambda _: reply_done(request, "Your account is deleted.", to=reverse("sign-in")),
        keyed=False,
        title="Delete your account",
        lead="This cannot be undone. Your characters, and your name in the log, stay with their campaigns.",
        submit="Delete my account",
    )


@sign_in_required
def new_token(request: HttpRequest, user: User) -> HttpResponse:
    def show_token(token: str) -> HttpResponse:
        lead = "It acts as you, in all your campaigns. It is shown only this once."
        context = {"title": "Your token", "lead": lead, "secret": token, "back": "/account"}
        return show_dialog(request, "account/secret.html", context)

    return dialog(
        request,
        TokenForm(posted_data(request)),
        lambda values: accounts.make_token(user=user, **values),
        then=show_token,
        keyed=False,
        title="New API token",
        submit="Make token",
    )


@sign_in_required
def revoke_token(request: HttpRequest, user: User, token: str) -> HttpResponse:
    def warn() -> str:
        name = accounts.token_of(user, token).name
        return f"Whatever uses the token “{name}” is shut out at once, until you give it a new one."

    return confirm(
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
        last_day = date_format(invitations.referee_invitation(user, invitation).expires, "j F")
        return f"Whoever holds the invitation that is open until {last_day} can no longer accept it."

    return confirm(
        request,
        warn,
        lambda: invitations.withdraw(owner=user, invitation=invitation),
        then=lambda _: reply_done(request, "The invitation is withdrawn.", back=reverse("account")),
        title="Withdraw an invitation",
        submit="Withdraw invitation",
    )
