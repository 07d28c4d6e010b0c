"""Believes the tunnel, and the proxies that JOURNEYMAN_PROXY names, about who is asking. It reports any other."""

import logging
from typing import Any

from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from campaign import addresses

# Anyone can send the header, so strangers must not be able to fill the log with it.
MOST_REPORTED = 10
log = logging.getLogger(__name__)


class NamedProxies(ProxyHeadersMiddleware):
    def __init__(self, application: Any, trusted: str) -> None:
        super().__init__(application, trusted)
        self._tunnel = ProxyHeadersMiddleware(application, ["127.0.0.1", "::1"])
        self._reported: set[str] = set()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        peer = scope.get("client")
        headers = dict(scope.get("headers", ()))
        if peer and peer[0] not in self.trusted_hosts and b"x-forwarded-for" in headers:
            host = headers.get(b"host", b"").decode("latin-1")
            if peer[0] in self._tunnel.trusted_hosts and addresses.is_on_the_internet(host):
                await self._tunnel(scope, receive, send)
                return
            self._report(peer[0])
        await super().__call__(scope, receive, send)

    def _report(self, address: str) -> None:
        if address in self._reported or len(self._reported) >= MOST_REPORTED:
            return
        self._reported.add(address)
        log.warning(
            "Ignoring X-Forwarded-For from %s. If that is your proxy, add its address to JOURNEYMAN_PROXY. "
            "Until then, one person's wrong passwords lock that name out for everyone behind it.",
            address,
        )
