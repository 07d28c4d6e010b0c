"""How a page answers a change: with a notice under htmx, and with a redirect without it."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import Truncator
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget, trigger_client_event

from campaign import addresses
from campaign.journal.idempotency import act_once
from campaign.models import User
from campaign.views.decorators import is_htmx

Reply = TypeVar("Reply")
LONGEST_NOTICE = 600
TITLES = {
    400: "That request made no sense",
    403: "That is not yours to do",
    404: "Nothing here",
    413: "That is too large",
    429: "Too many at once",
    500: "Something went wrong",
    507: "The server is out of room",
}


def submit_once(request: HttpRequest, act: Callable[[], Reply]) -> Reply:
    """Acts once, however often the same form is sent.

    With scripts, each request has a key of its own. Without them, one key serves all of a page's forms, so only the
    same form with the same values counts as a repeat.
    """
    if not isinstance(request.user, User):
        return act()
    key = request.headers.get("Idempotency-Key")
    if key:
        cast(Any, request).has_receipt = True
        return act_once(request.user, key, request.path, act)
    if "key" not in request.POST:
        return act()
    sent = sorted((name, values) for name, values in request.POST.lists() if name != "csrfmiddlewaretoken")
    return act_once(request.user, f"{request.get_full_path()}{sent}", "", act)


def _notice(request: HttpRequest, message: str, status: int = 200) -> HttpResponse:
    response = render(request, "parts/notice.html", {"message": message, "refused": status >= 400}, status=status)
    return reswap(retarget(response, "#notice"), "innerHTML")


def reply_done(request: HttpRequest, message: str, *, to: str = "", back: str = "") -> HttpResponse:
    """Goes `to` another page, or stays. Without htmx, staying means going `back`, or to the page that asked."""
    message = Truncator(message).chars(LONGEST_NOTICE)
    if is_htmx(request) and not to:
        return trigger_client_event(_notice(request, message), "done")
    if message:
        messages.success(request, message)
    if is_htmx(request):
        return HttpResponseClientRedirect(to)
    return redirect(to or back or _came_from(request))


def reply_to_tap(request: HttpRequest, act: Callable[[], object]) -> HttpResponse:
    """Answers a one-tap button. If `act` returns text, the person is told it."""

    def act_for_message() -> str:
        result = act()
        return result if isinstance(result, str) else ""

    return reply_done(request, submit_once(request, act_for_message))


def reply_refused(request: HttpRequest, message: str, status: int) -> HttpResponse:
    if request.path.startswith("/api/v1/"):
        return JsonResponse({"detail": message}, status=status)
    if is_htmx(request):
        return _notice(request, message, status)
    title = TITLES.get(status, "That cannot be done")
    return render(request, "refused.html", {"title": title, "message": message, "status": status}, status=status)


def reply_disk_full(request: HttpRequest) -> HttpResponse:
    """Django logs the reply as an error, for its status."""
    message = "That was not saved, as the server’s disk is full. You can still read everything. Tell the site’s owner."
    return reply_refused(request, message, 507)


def _came_from(request: HttpRequest) -> str:
    referrer = request.headers.get("Referer", "")
    if url_has_allowed_host_and_scheme(referrer, request.get_host()):
        return referrer
    member = getattr(request, "member", None)
    return str(member.campaign.get_absolute_url()) if member else "/"


def addresses_for_links(request: HttpRequest) -> list[str]:
    """Each address at which someone else could open a link. The one that this request came to is first."""
    asked_at = addresses.asked_at(request)
    return sorted(addresses.in_use(), key=lambda address: address != asked_at) or [asked_at]
