"""The WebSocket of an open page. It carries one word, `changed`, and the page then fetches itself afresh."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from campaign import access, addresses
from campaign.errors import Refusal
from campaign.hosting import setup_check
from campaign.live.watcher import Watch, watcher

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Coroutine[Any, Any, None]]

SEAT_LOST = 4403


def from_our_page(headers: dict[bytes, bytes]) -> bool:
    """Browsers send cookies with any site's socket, so the origin must be this very host and port."""
    origin = headers.get(b"origin", b"").decode("latin-1")
    host = headers.get(b"host", b"").decode("latin-1")
    if origin in addresses.in_use():
        return True
    _, _, origin_host = origin.partition("://")
    domain, _ = split_domain_port(host)
    return origin_host == host and validate_host(domain, settings.ALLOWED_HOSTS)


@database_sync_to_async  # type: ignore[untyped-decorator]
def _watch_for(scope: Scope, tell: Callable[[Message], None]) -> Watch | None:
    """None unless this is a seat's own page. Channels' middleware would keep its session and user in memory."""
    headers = dict(scope["headers"])
    user = access.session_user(headers.get(b"cookie", b"")) if from_our_page(headers) else None
    if user is None:
        return None
    try:
        member = access.membership(user, scope["url_route"]["kwargs"]["campaign"])
    except Refusal:
        return None
    return Watch(
        campaign=member.campaign_id,
        member=member.pk,
        revision=member.revision,
        password=user.password,
        changed=lambda: tell({"type": "websocket.send", "text": "changed"}),
        ended=lambda: tell({"type": "websocket.close", "code": SEAT_LOST}),
    )


async def table_socket(scope: Scope, receive: Receive, send: Send) -> None:
    """A plain function, which takes less memory for each open page than one of Channels' consumers."""
    loop = asyncio.get_running_loop()

    def send_from_watcher_thread(message: Message) -> None:
        asyncio.run_coroutine_threadsafe(send(message), loop)

    # In a task of its own, so that the thread's context, with its connections, is not kept with the socket.
    watch = await asyncio.create_task(_watch_for(scope, send_from_watcher_thread))
    if watch is None:
        await refuse_socket(scope, receive, send)
        return
    await receive()
    await send({"type": "websocket.accept"})
    watcher.add(watch)
    try:
        while (await receive())["type"] != "websocket.disconnect":
            pass
    finally:
        watcher.discard(watch)


async def echo_socket(scope: Scope, receive: Receive, send: Send) -> None:
    """Opens and closes, for the owner's check that sockets get through."""
    await receive()
    if setup_check.is_our_ticket(scope["url_route"]["kwargs"]["ticket"]) and from_our_page(dict(scope["headers"])):
        await send({"type": "websocket.accept"})
    await send({"type": "websocket.close"})


async def refuse_socket(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})
