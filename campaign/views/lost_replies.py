"""Lets a page find out what became of a change whose reply never reached it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from campaign.journal import idempotency
from campaign.models import User
from campaign.views.decorators import sign_in_required


@require_POST
@sign_in_required
def settle(request: HttpRequest, user: User) -> HttpResponse:
    return JsonResponse({"arrived": idempotency.settle(user, request.POST.get("lost", ""))})
