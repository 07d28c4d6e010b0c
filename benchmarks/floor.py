"""The least that a signed-in page can do: one query, and one line."""

from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import include, path

from campaign.models import User
from campaign.views.guards import signed_in

LINE = engines["django"].from_string("<p>{{ name }} has {{ tokens }} tokens.</p>")


@signed_in
def floor(request: HttpRequest, user: User) -> HttpResponse:
    return HttpResponse(LINE.render({"name": user.name, "tokens": user.tokens.count()}))


urlpatterns = [path("floor", floor), path("", include("campaign.config.urls"))]
