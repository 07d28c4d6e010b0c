"""The least that a signed-in page can do: one query, and one line."""

from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import include, path

from campaign.models import User
from campaign.views.decorators import sign_in_required

LINE = engines["django"].from_string("<p>{{ name }} has {{ tokens }} tokens.</p>")


@sign_in_required
def floor(request: HttpRequest, user: User) -> HttpResponse:
    return HttpResponse(LINE.render({"name": user.name, "tokens": user.tokens.count()}))


urlpatterns = [path("floor", floor), path("", include("campaign.config.urls"))]
