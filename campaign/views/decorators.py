"""Decorators that decide who may reach a page, and hand the view the person or their seat."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django_htmx.http import HttpResponseClientRefresh

from campaign import access, addresses
from campaign.ids import new_secret
from campaign.journal import idempotency
from campaign.models import Member, User
from campaign.parts import HELD_HEADER
from campaign.services import accounts, reseating

LINK_COOKIE = "journeyman_by_link"

View = Callable[..., HttpResponseBase]


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def is_refresh(request: HttpRequest) -> bool:
    """Whether an open page is fetching itself afresh, which no person asked for."""
    return HELD_HEADER in request.headers


def _to_sign_in(request: HttpRequest) -> HttpResponse:
    if is_htmx(request):
        return HttpResponseClientRefresh()
    return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")


def _mark_how_they_came(request: HttpRequest, response: HttpResponseBase, user: User) -> None:
    """The mark outlasts the session, so that the sign-in page can say why a player's page has closed."""
    is_marked = bool(request.COOKIES.get(LINK_COOKIE))
    if user.home_id and not is_marked:
        age, is_secure = settings.SESSION_COOKIE_AGE, request.is_secure()
        response.set_cookie(LINK_COOKIE, "1", max_age=age, secure=is_secure, httponly=True, samesite="Lax")
    elif is_marked and not user.home_id:
        response.delete_cookie(LINK_COOKIE)


def sign_in_required(view: View) -> View:
    @wraps(view)
    def wrapper(request: HttpRequest, **parts: str) -> HttpResponseBase:
        user = request.user
        if not isinstance(user, User):
            return _to_sign_in(request)
        response = view(request, user, **parts)
        _mark_how_they_came(request, response, user)
        # A page that loses this reply will ask whether its change arrived, so each change must leave a receipt.
        key = request.headers.get("Idempotency-Key")
        if key and response.status_code < 400 and not getattr(request, "has_receipt", False):
            idempotency.note_arrival(user, key)
        return response

    return wrapper


def owner_required(view: View) -> View:
    @sign_in_required
    @wraps(view)
    def wrapper(request: HttpRequest, user: User, **parts: str) -> HttpResponseBase:
        accounts.require_owner(user)
        return view(request, user, **parts)

    return wrapper


def seat_required(view: View) -> View:
    """A referee may look from a player's seat by adding `?as=`, and the journal refuses every write from there."""

    @sign_in_required
    @wraps(view)
    def wrapper(request: HttpRequest, user: User, campaign: str, **parts: str) -> HttpResponseBase:
        member = access.membership(user, campaign)
        reseating.note_address(member, addresses.asked_at(request))
        if "as" in request.GET:
            member = access.borrow(member, request.GET["as"])
        cast(Any, request).member = member
        return view(request, member, **parts)

    return wrapper


def referee_required(view: View) -> View:
    @seat_required
    @wraps(view)
    def wrapper(request: HttpRequest, member: Member, **parts: str) -> HttpResponseBase:
        member.require_referee("open this page")
        return view(request, member, **parts)

    return wrapper


def seat_context(request: HttpRequest) -> dict[str, Any]:
    """What every template may rely on. `key` lets the page's forms act once each."""
    member = getattr(request, "member", None)
    return {
        "member": member,
        "campaign": member and member.campaign,
        "key": new_secret(),
        "is_refresh": is_refresh(request),
    }
