"""The owner's page for the site's address on the internet, and its check."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign import addresses
from campaign.errors import Missing, Refusal
from campaign.forms.accounts import AddressForm
from campaign.hosting import setup_check
from campaign.models import User
from campaign.views.decorators import owner_required
from campaign.views.dialogs import dialog, posted_data, show_dialog
from campaign.views.replies import reply_done


def _address_to_check() -> str:
    return addresses.on_the_internet() or (settings.PUBLIC_URL if settings.HTTPS else "")


@owner_required
def page(request: HttpRequest, owner: User) -> HttpResponse:
    return dialog(
        request,
        AddressForm(posted_data(request), initial={"address": addresses.on_the_internet()}),
        lambda values: addresses.set_on_the_internet(values["address"]),
        then=lambda _: reply_done(request, "The address is saved.", to=reverse("site-address")),
        keyed=False,
        template="owner/address.html",
        title="Play over the internet",
        submit="Save",
        back=reverse("site"),
        port=request.META["SERVER_PORT"],
        address_to_check=_address_to_check(),
    )


@require_POST
@owner_required
def check(request: HttpRequest, owner: User) -> HttpResponse:
    address = _address_to_check()
    if not address:
        raise Refusal("Save the site’s address on the internet first.")
    findings = setup_check.check(address, request.META["SERVER_PORT"])
    title = "All is well" if all(each.is_well for each in findings) else "Something needs mending"
    return show_dialog(request, "owner/findings.html", {"title": title, "findings": findings})


@require_safe
def echo(request: HttpRequest, ticket: str) -> HttpResponse:
    if not setup_check.is_our_ticket(ticket):
        raise Missing("There is no such page.")
    forwarded_for = request.headers.get("X-Forwarded-For", "")
    return JsonResponse(setup_check.echo(ticket, visitor=request.META["REMOTE_ADDR"], forwarded_for=forwarded_for))
