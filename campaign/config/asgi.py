"""The server's application: pages through WSGI, which is the quicker for them, and sockets through Channels."""

import gc
import os
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver, re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.config.settings")
wsgi: Any = get_wsgi_application()

# These need Django's apps loaded.
from channels.db import database_sync_to_async  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from campaign import ids  # noqa: E402
from campaign.hosting import chores, database, site_lock  # noqa: E402
from campaign.hosting.intake import Intake  # noqa: E402
from campaign.hosting.proxies import NamedProxies  # noqa: E402
from campaign.live.socket import echo_socket, refuse_socket, table_socket  # noqa: E402
from campaign.live.watcher import watcher  # noqa: E402

THREADS = 8


def pages(environ: dict[str, Any], start_response: Any) -> Any:
    """A site whose address is https is reached only through its proxy, so every request counts as secure."""
    if settings.HTTPS:
        environ["wsgi.url_scheme"] = "https"
    return wsgi(environ, start_response)


async def lifespan(scope: Any, receive: Callable[[], Awaitable[Any]], send: Callable[[Any], Awaitable[None]]) -> None:
    await receive()
    # A worker can outlive the command that started it, so it holds the lock too.
    site_lock.share_until_exit()
    await database_sync_to_async(database.load_secret_key)()
    # Checking the addresses imports every view. Freezing what is then in memory keeps the garbage collector from
    # walking it again, which would pause a request.
    get_resolver().check()
    gc.collect()
    gc.freeze()
    watcher.start()
    chores.start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await database_sync_to_async(chores.finish)()
    await send({"type": "lifespan.shutdown.complete"})


socket_handlers: dict[str, Any] = {
    rf"^c/(?P<campaign>{ids.PATTERN})/live$": table_socket,
    r"^site/echo/(?P<ticket>[^/]+)$": echo_socket,
    "": refuse_socket,
}
sockets = [re_path(address, handler) for address, handler in socket_handlers.items()]
protocols = ProtocolTypeRouter(
    {"http": Intake(pages, threads=THREADS), "websocket": URLRouter(sockets), "lifespan": lifespan}
)
application = NamedProxies(protocols, settings.TRUSTED_PROXIES)
