"""Names the site's own sockets in its Content-Security-Policy."""

from csp.middleware import CSPMiddleware, PolicyParts
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase


class SocketPolicyMiddleware(CSPMiddleware):
    """Safari before 16 does not count a page's own socket as `'self'`, and refuses to open it."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only:
            parts.update = {**(parts.update or {}), "connect-src": _own_sockets(request)}
        return parts


def _own_sockets(request: HttpRequest) -> list[str]:
    try:
        host = request.get_host()
    except DisallowedHost:
        return []
    if host.startswith("["):
        # A policy has no way to write an IPv6 address.
        return []
    scheme = "wss" if request.is_secure() else "ws"
    return [f"{scheme}://{host}"]
