"""A bare HTTP client, so that the figures are the server's and not the client's."""

import asyncio
import re
from urllib.parse import urlencode

from websockets.asyncio.client import ClientConnection, connect

from campaign.ids import new_secret

CSRF = "c" * 32


class Browser:
    def __init__(self, port: int, session: str) -> None:
        self.port, self.cookie = port, f"journeyman_session={session}; journeyman_csrf={CSRF}"

    async def open(self) -> "Browser":
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def socket(self, table: str) -> ClientConnection:
        host = f"127.0.0.1:{self.port}"
        headers = {"Cookie": self.cookie, "Origin": f"http://{host}"}
        return await connect(f"ws://{host}{table}live", additional_headers=headers, proxy=None, ping_interval=None)

    async def get(self, path: str) -> bytes:
        """The body as it was sent, compressed."""
        return await self._send(f"GET {path} HTTP/1.1", "")

    async def post(self, path: str, **fields: object) -> bytes:
        body = urlencode({"csrfmiddlewaretoken": CSRF, "key": new_secret(), **fields})
        form = f"HX-Request: true\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}"
        return await self._send(f"POST {path} HTTP/1.1\r\n{form}", body)

    async def _send(self, start: str, body: str) -> bytes:
        headers = f"Host: 127.0.0.1:{self.port}\r\nAccept-Encoding: gzip\r\nCookie: {self.cookie}"
        self.writer.write(f"{start}\r\n{headers}\r\n\r\n{body}".encode())
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        if not head.startswith("HTTP/1.1 200") or not (length := re.search(r"(?i)content-length: (\d+)", head)):
            raise RuntimeError(f"{start.split()[1]} answered {head}")
        return await self.reader.readexactly(int(length[1]))
