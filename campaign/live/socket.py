"""The WebSocket of an open page. It carries one word, `changed`, and the page then fetches itself afresh."""

import asyncio
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from campaign import access
from campaign.errors import Refusal
from campaign.live.watcher import Watch, watcher
from campaign.models import Member

SEAT_LOST = 4403


def from_our_page(headers: dict[bytes, bytes]) -> bool:
    """Browsers send cookies with any site's socket, so the origin must be this very host and port."""
    origin = headers.get(b"origin", b"").decode("latin-1")
    host = headers.get(b"host", b"").decode("latin-1")
    if origin and origin == settings.PUBLIC_URL:
        return True
    _, _, origin_host = origin.partition("://")
    domain, _ = split_domain_port(host)
    return origin_host == host and validate_host(domain, settings.ALLOWED_HOSTS)


@database_sync_to_async  # type: ignore[untyped-decorator]
def _seat(cookies: bytes, campaign: str) -> Member | None:
    """Channels' own middleware would keep the session and the user in memory for as long as the socket lasts."""
    user = access.session_user(cookies)
    if user is None:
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
        headers = dict(self.scope["headers"])
        campaign = self.scope["url_route"]["kwargs"]["campaign"]
        member = await _seat(headers.get(b"cookie", b""), campaign) if from_our_page(headers) else None
        if member is None or member.user is None:
            await self.close()
            return
        loop = asyncio.get_running_loop()
        await self.accept()

        def send_from_watcher_thread(message: dict[str, Any]) -> None:
            asyncio.run_coroutine_threadsafe(self.base_send(message), loop)

        self.watch = Watch(
            campaign=member.campaign_id,
            member=member.pk,
            revision=member.revision,
            password=member.user.password,
            changed=lambda: send_from_watcher_thread({"type": "websocket.send", "text": "changed"}),
            ended=lambda: send_from_watcher_thread({"type": "websocket.close", "code": SEAT_LOST}),
        )
        watcher.add(self.watch)

    async def disconnect(self, code: int) -> None:
        if self.watch:
            watcher.discard(self.watch)


class NoSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        await self.close()
