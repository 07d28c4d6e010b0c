"""A person's own account."""

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.errors import Refusal
from campaign.forms.accounts import ChangePasswordForm, CredentialsForm, DeleteAccountForm, TokenForm
from campaign.forms.base import Form, Values
from campaign.models import User
from campaign.services import accounts
from campaign.views.decorators import sign_in_required
from campaign.views.dialogs import confirm, dialog, posted_data, show_dialog, show_obstacle
from campaign.views.repeated_sign_ins import one_copy_at_a_time, redirect_signed_in, repeatable
from campaign.views.replies import reply_done


@sign_in_required
def account(request: HttpRequest, user: User) -> HttpResponse:
    seats = user.seats.select_related("campaign").order_by("campaign__name")
    return render(request, "account/account.html", {"seats": seats, "tokens": user.tokens.order_by("created")})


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

    if user.is_owner:
        way_out = {"address": reverse("site-hand-over"), "label": "Hand the site over"}
        return show_obstacle(request, title="Delete your account", lead=accounts.OWNER_STAYS, way_out=way_out)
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
