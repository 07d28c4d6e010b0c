"""Lets a page find out what became of a change whose reply never reached it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from campaign import once
from campaign.models import User
from campaign.views.guards import signed_in


@require_POST
@signed_in
def settle(request: HttpRequest, user: User) -> HttpResponse:
    return JsonResponse({"arrived": once.settle(user, request.POST.get("lost", ""))})
