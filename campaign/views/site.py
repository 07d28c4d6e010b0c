"""The front page, the health check and the error pages."""

from collections import Counter

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from campaign import disk
from campaign.hosting import database
from campaign.models import Member, User
from campaign.views.decorators import sign_in_required
from campaign.views.replies import TITLES, reply_disk_full, reply_refused

PLAIN_TEXT = "text/plain; charset=utf-8"


@sign_in_required
def home(request: HttpRequest, user: User) -> HttpResponse:
    seats = list(user.seats.select_related("campaign").order_by("campaign__name", "campaign_id"))
    if len(seats) == 1 and not user.creates_campaigns:
        return redirect(seats[0].campaign)
    return render(request, "account/home.html", {"seats": _with_titles(seats)})


def _with_titles(seats: list[Member]) -> list[tuple[Member, str]]:
    """Of campaigns that share a name, the oldest goes by it and the others are numbered."""
    seen: Counter[str] = Counter()
    titled = []
    for seat in seats:
        name = seat.campaign.name
        seen[name] += 1
        titled.append((seat, name if seen[name] == 1 else f"{name} ({seen[name]})"))
    return titled


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        if not database.has_this_versions_tables():
            return HttpResponse("The database does not have this version’s tables.\n", PLAIN_TEXT, status=503)
    except Error:
        return HttpResponse("The database is not answering.\n", PLAIN_TEXT, status=503)
    return HttpResponse("ok\n", "text/plain")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """It has no `start_url`, so an icon on a home screen opens the page that it was made from."""
    icons = [{"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"} for size in (192, 512)]
    colours = {"background_color": "#f6f0e2", "theme_color": "#f6f0e2"}
    about = {"name": "Journeyman", "scope": "/", "display": "minimal-ui", "icons": icons, **colours}
    return JsonResponse(about, content_type="application/manifest+json", headers={"Cache-Control": "max-age=3600"})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django takes a session that it could not save for the request's fault.
    if disk.is_full(exception):
        return reply_disk_full(request)
    return reply_refused(request, "The request was malformed, or held too many fields or too much text.", 400)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return reply_refused(
        request,
        "The form could not be verified. Allow cookies, reload the page and try again. "
        "If that fails, the site’s owner should set JOURNEYMAN_URL to the address in your browser.",
        403,
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return reply_refused(request, "There is no such page.", 404)


def server_error(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, since the database may be what failed."""
    message = "The fault is in the server’s log. Try again in a moment."
    if request.path.startswith("/api/v1/"):
        return JsonResponse({"detail": message}, status=500)
    page = render_to_string("refused.html", {"title": TITLES[500], "message": message, "status": 500})
    return HttpResponse(page, status=500)
