"""Turns away what should not reach a view, and turns refusals into pages."""

from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

from campaign import disk, limits
from campaign.errors import Refusal
from campaign.hosting import intake
from campaign.views.replies import reply_disk_full, reply_refused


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
            advice = "Set JOURNEYMAN_URL to the address that people use, or start the server with --lan."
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
