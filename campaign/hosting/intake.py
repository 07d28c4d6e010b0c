"""Receives each request's body before Django sees the request.

Django has a few threads, and one that reads from a slow sender serves nobody else. It would also take a body cut short
for a whole one, and a chunked body for none. So the waiting is done here, on the event loop, where it costs nothing.
"""

import asyncio
from collections.abc import Awaitable, Callable
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi import WSGIMiddleware
from channels.db import database_sync_to_async
from django.conf import settings

from campaign import access, limits
from campaign.errors import Refusal

Scope = dict[str, Any]
Headers = dict[bytes, bytes]
Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]
WsgiApplication = Callable[[dict[str, Any], Any], Any]

# A refused request goes on with no body and its refusal under this key of `request.META`, since only Django can answer
# in the form that the sender expects: a page, a notice or JSON.
REFUSAL = "journeyman.refusal"
# The key of an ASGI scope that holds what to put in the request's WSGI environ.
ENVIRON = "journeyman.environ"


class SenderLeft(Exception):
    """The connection closed before the body was whole."""


class TooSlow(Refusal):
    status = 408


class SignedOut(Refusal):
    status = 401


class NoRoom(Refusal):
    status = 507


class Intake:
    """Serves a WSGI application through ASGI, so that its threads never wait for the network."""

    def __init__(self, application: WsgiApplication, *, threads: int) -> None:
        def with_body(environ: dict[str, Any], start_response: Any) -> Any:
            environ.update(environ["asgi.scope"].get(ENVIRON, {}))
            return application(environ, start_response)

        # A queue of size 0 has no bound, so a thread leaves its whole reply there however slowly it is being read.
        self.serve: Any = WSGIMiddleware(with_body, workers=threads, send_queue_size=0)  # type: ignore[arg-type]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        if b"content-length" not in headers and b"transfer-encoding" not in headers:
            await self.serve(scope, receive, send)
            return
        # The system's temporary folder is often in memory, so a large body waits in the data folder.
        with SpooledTemporaryFile(limits.SMALL_REQUEST_BYTES, dir=str(settings.DATA_DIR)) as body:
            try:
                size = await _receive_in_time(scope["path"], headers, receive, body)
            except SenderLeft:
                return
            except Refusal as refusal:
                scope[ENVIRON] = {"CONTENT_LENGTH": "0", REFUSAL: refusal}
            else:
                scope[ENVIRON] = {"CONTENT_LENGTH": str(size), "wsgi.input": body}
            await self.serve(scope, receive, send)


async def _receive_in_time(path: str, headers: Headers, receive: Receive, body: IO[bytes]) -> int:
    minutes = limits.FILE_MINUTES if limits.largest_file(path) else limits.REQUEST_MINUTES
    try:
        async with asyncio.timeout(minutes * 60):
            return await _receive(path, headers, receive, body)
    except TimeoutError:
        raise TooSlow(
            f"That took too long to arrive, and nothing has changed. The limit is {minutes} minutes, "
            f"with no pause of {limits.SILENCE_SECONDS} seconds. Try again."
        ) from None


async def _receive(path: str, headers: Headers, receive: Receive, body: IO[bytes]) -> int:
    """Fills `body`, leaves it ready to be read, and returns its size."""
    sender_is_known = False

    async def admit(size: int) -> None:
        nonlocal sender_is_known
        limits.check_request_size(path, size)
        if size > limits.SMALL_REQUEST_BYTES and not sender_is_known:
            await _must_be_signed_in(path, headers)
            sender_is_known = True

    await admit(int(headers.get(b"content-length", 0)))
    size = 0
    while True:
        async with asyncio.timeout(limits.SILENCE_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise SenderLeft
        size += len(message["body"])
        # A chunked body declares no length, so its size is known only as it grows.
        await admit(size)
        if size <= limits.SMALL_REQUEST_BYTES:
            body.write(message["body"])
        else:
            await asyncio.to_thread(_write_to_disk, body, message["body"])
        if not message["more_body"]:
            body.seek(0)
            return size


def _write_to_disk(body: IO[bytes], piece: bytes) -> None:
    try:
        body.write(piece)
        body.flush()
    except OSError as error:
        raise NoRoom(f"The server cannot store that: {error.strerror}. Tell the site’s owner.") from None


@database_sync_to_async  # type: ignore[untyped-decorator]
def _must_be_signed_in(path: str, headers: Headers) -> None:
    """Only a small body is kept in memory, so this keeps strangers off the disk altogether."""
    if path.startswith("/api/"):
        token = headers.get(b"authorization", b"").decode("latin-1").partition(" ")[2]
        if not access.bearer_of(token):
            raise SignedOut("The token is missing, wrong or revoked. Send “Authorization: Bearer TOKEN”.")
        return
    if access.session_user(headers.get(b"cookie", b"")) is None:
        kilobytes = limits.SMALL_REQUEST_BYTES // limits.KILOBYTE
        raise limits.TooLarge(f"You are signed out, and that is larger than the limit of {kilobytes} kB. Sign in.")
