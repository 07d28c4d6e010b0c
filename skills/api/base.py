"""What every route shares: the token, the seat, and acting once."""

import hashlib
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.http import HttpRequest, JsonResponse
from ninja.security import HttpBearer

from campaign import access
from campaign.journal.idempotency import act_once
from campaign.models import Member, User

Reply = TypeVar("Reply")
Route = TypeVar("Route", bound=Callable[..., Any])


class ApiRequest(HttpRequest):
    """A request that has passed `Bearer`. It has a `member` when its path names a campaign."""

    auth: User
    member: Member


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        """Finds the seat too, so that a stranger gets 404 whatever their body holds."""
        user = access.bearer_of(token)
        campaign = request.resolver_match.kwargs.get("campaign") if request.resolver_match else None
        if user and campaign:
            cast(ApiRequest, request).member = access.membership(user, campaign)
        return user


def act_once_per_key(request: ApiRequest, content: bytes, act: Callable[[], Reply]) -> Reply:
    asked = f"{request.method} {request.path} {hashlib.sha256(content).hexdigest()}"
    fresh_replies = []

    def act_afresh() -> Reply:
        fresh_replies.append(act())
        return fresh_replies[0]

    reply = act_once(request.auth, request.headers.get("Idempotency-Key"), asked, act_afresh)
    if fresh_replies and reply is fresh_replies[0]:
        return reply
    # A repeat's reply may be from before an upgrade, so it is not held to today's fields.
    return cast(Reply, JsonResponse(reply, safe=False))


def idempotent(route: Route) -> Route:
    """Routes that take a file call `act_once_per_key` themselves, so as to read it before anything is locked."""

    @wraps(route)
    def keyed(request: ApiRequest, **arguments: Any) -> Any:
        return act_once_per_key(request, request.body, lambda: route(request, **arguments))

    return cast(Route, keyed)
