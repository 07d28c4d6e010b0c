"""The owner's page for running the site: its people, their recovery links, and handing it over."""

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign import addresses
from campaign.errors import Refusal
from campaign.forms.accounts import HandOverForm
from campaign.models import Member, User
from campaign.services import accounts, invitations, ownership
from campaign.views.decorators import owner_required, sign_in_required
from campaign.views.dialogs import confirm, dialog, first_reply, posted_data, show_link, show_obstacle
from campaign.views.replies import reply_done


@owner_required
def site(request: HttpRequest, owner: User) -> HttpResponse:
    seats = Prefetch("seats", Member.objects.select_related("campaign").order_by("campaign__name"))
    others = User.objects.exclude(pk=owner.pk).prefetch_related(seats)
    people = sorted(others, key=lambda user: user.name.casefold())
    players = [user for user in people if not user.creates_campaigns]
    context = {
        "internet_address": addresses.on_the_internet(),
        "referees": [user for user in people if user.creates_campaigns],
        "with_passwords": [user for user in players if user.has_usable_password()],
        "with_links": [user for user in players if not user.has_usable_password()],
        "open_links": invitations.from_the_owner().select_related("user").order_by("expires"),
    }
    return render(request, "owner/site.html", context)


@require_POST
@owner_required
def invite_referee(request: HttpRequest, owner: User) -> HttpResponse:
    path = invitations.invite_referee(owner=owner)
    lead = f"Send this to one referee. It works once, within {invitations.LIFETIME.days} days."
    return show_link(request, path, title="An invitation to referee", lead=lead, back=reverse("site"))


@owner_required
def withdraw(request: HttpRequest, owner: User, invitation: str) -> HttpResponse:
    return confirm(
        request,
        lambda: invitations.withdrawing_warning(owner, invitation),
        lambda: invitations.withdraw(owner=owner, invitation=invitation),
        then=lambda _: reply_done(request, "The link is withdrawn.", back=reverse("site")),
        title="Withdraw a link",
        submit="Withdraw link",
    )


@owner_required
def recover(request: HttpRequest, owner: User, account: str) -> HttpResponse:
    lead = "It works once, within a day. Their old password works until then. It is shown only this once."
    return confirm(
        request,
        lambda: ownership.recovery_warning(owner, account),
        lambda: ownership.recovery_link(owner=owner, account=account),
        then=lambda path: show_link(request, path, title="The recovery link", lead=lead, back=reverse("site")),
        keyed=False,
        title="Make a recovery link",
        submit="Make the link",
    )


@owner_required
def dismiss(request: HttpRequest, owner: User, account: str) -> HttpResponse:
    return confirm(
        request,
        lambda: ownership.dismissal_warning(owner, account),
        lambda: ownership.dismiss_referee(owner=owner, account=account),
        then=lambda report: reply_done(request, report, back=reverse("site")),
        title="Remove a referee",
        submit="Remove as referee",
    )


@owner_required
def delete(request: HttpRequest, owner: User, account: str) -> HttpResponse:
    return confirm(
        request,
        lambda: ownership.deletion_warning(owner, account),
        lambda: ownership.delete_account(owner=owner, account=account),
        then=lambda report: reply_done(request, report, back=reverse("site")),
        title="Delete an account",
        submit="Delete the account",
    )


@sign_in_required
def hand_over(request: HttpRequest, user: User) -> HttpResponse:
    def to_account_page(report: str) -> HttpResponse:
        return reply_done(request, report, to=reverse("account"))

    try:
        accounts.require_owner(user)
    except Refusal as refusal:
        # The second half of a double click comes from someone who is no longer the owner.
        return to_account_page(first_reply(request, refusal))
    heirs = ownership.possible_owners()
    if not heirs:
        lead = "Nobody else has a password here yet. Invite the new owner as a referee first."
        return show_obstacle(request, title="Hand the site over", lead=lead)
    form = HandOverForm(posted_data(request))
    form.choose("account", [("", "Choose someone"), *((heir.uid, heir.name) for heir in heirs)])
    lead = (
        "The new owner can open every account, yours included, and only they can hand the site back. "
        "You keep your campaigns, and can start more. Open recovery links and invitations to referee stop working."
    )
    return dialog(
        request,
        form,
        lambda values: ownership.hand_over(owner=user, **values),
        then=to_account_page,
        title="Hand the site over",
        lead=lead,
        submit="Hand over",
    )
