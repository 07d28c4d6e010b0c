"""Turns away what should not reach a view, and turns refusals into pages."""

from collections.abc import Callable
from typing import Any, cast

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

from campaign import addresses, disk, limits
from campaign.errors import Refusal
from campaign.hosting import intake
from campaign.views.replies import reply_disk_full, reply_refused


class InternetMiddleware:
    """A request for the address on the internet has come by HTTPS, though the same server speaks HTTP at home."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        host = request.META.get("HTTP_HOST", "")
        if not addresses.is_on_the_internet(host):
            return self.get_response(request)
        request.META["wsgi.url_scheme"] = "https"
        # The owner can change this address while the site runs, so it is not among Django's allowed hosts.
        cast(Any, request).get_host = host.lower
        response = self.get_response(request)
        for cookie in response.cookies.values():
            cookie["secure"] = True
        return response


class RefusalMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._turned_away(request) or self.get_response(request)
        # Pages hold secrets and go stale in a moment, so no cache and no Back button may keep one.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    def _turned_away(self, request: HttpRequest) -> HttpResponse | None:
        try:
            request.get_host()
        except DisallowedHost:
            advice = (
                "Its owner can give it an address on the internet under Run the site, or set JOURNEYMAN_URL. "
                "For a home network, start it with a launcher or with --lan."
            )
            return reply_refused(request, f"This site does not know itself by that address. {advice}", 400)
        if "\0" in request.path:
            return reply_refused(request, "There is no such page.", 404)
        try:
            _check_body(request)
        except Refusal as refusal:
            response = reply_refused(request, refusal.message, refusal.status)
            if isinstance(refusal, intake.SignedOut):
                response["WWW-Authenticate"] = "Bearer"
            return response
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return reply_refused(request, error.message, error.status)
        return reply_disk_full(request) if disk.is_full(error) else None


def _check_body(request: HttpRequest) -> None:
    refusal = request.META.get(intake.REFUSAL)
    if refusal:
        raise refusal
    # Under a plain WSGI server, such as `runserver`, no intake has measured the body.
    length = request.META.get("CONTENT_LENGTH", "")
    if length.isdecimal():
        limits.check_request_size(request.path, int(length))
