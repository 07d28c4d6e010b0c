"""Turns away what should not reach a view, and turns refusals into pages."""

from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

from campaign import limits
from campaign.errors import Refusal
from campaign.views.replies import refused

# By how the path ends. The margin is for the form around a file.
UPLOADS = {
    "/campaigns/import": limits.CAMPAIGN_BYTES,
    "/characters/import": limits.FILE_BYTES,
    "/calendar": limits.FILE_BYTES,
    "/calendar/import": limits.FILE_BYTES,
}
MARGIN = 64 * 1024


class Doorkeeper:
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
            return refused(request, f"This site does not know itself by that address. {advice}", 400)
        if "\0" in request.path:
            return refused(request, "There is no such page.", 404)
        length = request.META.get("CONTENT_LENGTH", "")
        if not length.isdecimal() or int(length) <= limits.REQUEST_BYTES:
            return None
        largest = next((size for end, size in UPLOADS.items() if request.path.endswith(end)), 0)
        # The API checks its token before it reads a body; a page's form is read first, to check its CSRF token.
        if int(length) <= largest + MARGIN and (request.path.startswith("/api/") or request.user.is_authenticated):
            return None
        megabytes = (largest or limits.REQUEST_BYTES) // limits.MEGABYTE
        return refused(request, f"That is larger than the limit of {megabytes} MB.", 413)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refused(request, error.message, error.status) if isinstance(error, Refusal) else None
