"""Visits the site at its address on the internet, as a player would, and says in words what is wrong.

This is the only call that the site makes to that address, and only the owner's button makes it.
"""

from dataclasses import dataclass

from django.core import signing
from django.urls import reverse

from campaign.ids import digest, new_secret

PATIENCE_SECONDS = 8
TICKET_SECONDS = 60
SALT = "setup-check"


@dataclass(frozen=True)
class Finding:
    subject: str
    is_well: bool
    words: str


def is_our_ticket(ticket: str) -> bool:
    """Only this site can sign one, so a site that accepts it is this one."""
    try:
        signing.loads(ticket, salt=SALT, max_age=TICKET_SECONDS)
    except signing.BadSignature:
        return False
    return True


def echo(ticket: str, *, visitor: str, forwarded_for: str) -> dict[str, object]:
    """What the site answers to its own visit."""
    named = [each.strip() for each in forwarded_for.split(",") if each.strip()]
    return {"ticket": digest(ticket), "is_forwarded": bool(named), "sees_visitor": visitor in named}


def check(address: str, port: str) -> list[Finding]:
    """`port` is the one that the site listens on."""
    # Imported only when needed, to keep a server small.
    import httpx

    ticket = signing.dumps(new_secret(), salt=SALT)
    link = address + reverse("site-echo", args=[ticket])
    try:
        reply = httpx.get(link, timeout=PATIENCE_SECONDS)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        advice = "Check its spelling, and that the tunnel is on. A new address can take ten minutes to be known."
        return [Finding("The address", False, f"Nothing answers at {address}. {advice} The error was “{error}”.")]
    if digest(ticket) not in reply.text:
        words = f"Something answers at {address}, with status {reply.status_code}, but it is not this site."
        return [Finding("The address", False, f"{words} The tunnel must lead to port {port} of this computer.")]
    return [
        Finding("The address", True, f"{address} leads to this site."),
        _socket(address, link),
        _visitors(reply.json()),
    ]


def _socket(address: str, link: str) -> Finding:
    from websockets import WebSocketException
    from websockets.sync.client import connect
    from websockets.typing import Origin

    try:
        connect(link.replace("http", "ws", 1), origin=Origin(address), open_timeout=PATIENCE_SECONDS).close()
    except (OSError, WebSocketException):
        words = "The tunnel does not pass WebSockets. Pages will work, but show each roll a few seconds late."
        return Finding("Live pages", False, words)
    return Finding("Live pages", True, "Each roll will reach every open page at once.")


def _visitors(echoed: dict[str, object]) -> Finding:
    if echoed["sees_visitor"]:
        return Finding("Visitors’ addresses", True, "The site tells one visitor from another.")
    if echoed["is_forwarded"]:
        cause = "The proxy names each visitor, but the site does not believe it. Give its address in JOURNEYMAN_PROXY."
    else:
        cause = "The tunnel does not say who is visiting, which it should do in X-Forwarded-For."
    harm = "Until that is mended, one person’s wrong passwords lock that name out for everyone."
    return Finding("Visitors’ addresses", False, f"{cause} {harm}")
