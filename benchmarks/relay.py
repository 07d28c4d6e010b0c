"""A slow network on loopback.

Chromium's own delay is only the least that a request takes, so it would hide the server's time. This one adds to it.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import monotonic

MOST_BYTES_AT_ONCE = 65_536


class Relay:
    """Passes connections on to the server, with half of the delay each way."""

    def __init__(self, server_port: int, *, milliseconds: int) -> None:
        self.server_port = server_port
        self.seconds_each_way = milliseconds / 2_000
        self.last_busy = monotonic()

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[int]:
        """Gives the port to use in place of the server's."""
        async with await asyncio.start_server(self._connect, "127.0.0.1", 0) as listener:
            yield listener.sockets[0].getsockname()[1]

    async def quiet_for(self, seconds: float) -> None:
        self.last_busy = monotonic()
        while monotonic() < self.last_busy + seconds:
            await asyncio.sleep(self.last_busy + seconds - monotonic())

    async def _connect(self, from_browser: asyncio.StreamReader, to_browser: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.server_port)
        # A connection that is still open at the end is cancelled, which asyncio would report as an error.
        with suppress(asyncio.CancelledError):
            await asyncio.gather(self._carry(from_browser, to_server), self._carry(from_server, to_browser))

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            with suppress(ConnectionError):
                while data := await reader.read(MOST_BYTES_AT_ONCE):
                    asyncio.get_running_loop().call_later(self.seconds_each_way, self._deliver, data, writer)
            # What is still on its way must arrive before the connection ends.
            await asyncio.sleep(self.seconds_each_way)
        finally:
            writer.close()

    def _deliver(self, data: bytes, writer: asyncio.StreamWriter) -> None:
        self.last_busy = monotonic()
        if not writer.is_closing():
            writer.write(data)
