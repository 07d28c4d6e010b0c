"""The WebSocket of an open page. It carries one word, `changed`, and the page then fetches itself afresh."""

import asyncio
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host

from campaign import access
from campaign.errors import Refusal
from campaign.live.watcher import Watch, watcher
from campaign.models import Member, User

SEAT_LOST = 4403


def from_our_page(headers: dict[bytes, bytes]) -> bool:
    """Browsers send cookies with any site's socket, so the origin must be this very host and port."""
    origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
    if origin and origin == settings.PUBLIC_URL:
        return True
    return origin.partition("://")[2] == host and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)


@database_sync_to_async  # type: ignore[untyped-decorator]
def _seat(cookies: bytes, campaign: str) -> Member | None:
    """Channels' own middleware would keep the session and the user in memory for as long as the socket lasts."""
    request = HttpRequest()
    request.session = SessionStore(parse_cookie(cookies.decode("latin-1")).get(settings.SESSION_COOKIE_NAME))
    if not isinstance(user := auth.get_user(request), User):
        return None
    try:
        member = access.membership(user, campaign)
    except Refusal:
        return None
    member.user = user
    return member


class TableSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    watch: Watch | None = None

    async def connect(self) -> None:
        headers, campaign = dict(self.scope["headers"]), self.scope["url_route"]["kwargs"]["campaign"]
        member = await _seat(headers.get(b"cookie", b""), campaign) if from_our_page(headers) else None
        if member is None or member.user is None:
            await self.close()
            return
        loop = asyncio.get_running_loop()
        await self.accept()

        def soon(message: dict[str, Any]) -> None:
            asyncio.run_coroutine_threadsafe(self.base_send(message), loop)

        self.watch = Watch(
            member.campaign_id,
            member.pk,
            member.revision,
            member.user.password,
            changed=lambda: soon({"type": "websocket.send", "text": "changed"}),
            ended=lambda: soon({"type": "websocket.close", "code": SEAT_LOST}),
        )
        watcher.add(self.watch)

    async def disconnect(self, code: int) -> None:
        if self.watch:
            watcher.discard(self.watch)


class NoSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        await self.close()
