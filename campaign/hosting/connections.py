"""Closes connections whose other end has gone quiet, as a phone's does when it leaves the wifi."""

import asyncio
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

from campaign import limits


class ImpatientProtocol(H11Protocol):
    """Uvicorn would wait for ever for the rest of a request's headers, or for a reply to be read.

    Neither holds a thread, but each holds one of the process's few file descriptors, and an unread reply its memory.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._look_again_later()

    def connection_lost(self, exc: Exception | None) -> None:
        self._next_look.cancel()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self, event: Any) -> None:
        """A WebSocket has pings of its own."""
        self._next_look.cancel()
        super().handle_websocket_upgrade(event)

    def _progress(self) -> tuple[object, int]:
        """This changes when a request's headers are complete, and when some of a reply is read."""
        return self.cycle, self.transport.get_write_buffer_size()

    def _look_again_later(self) -> None:
        self._next_look = self.loop.call_later(limits.SILENCE_SECONDS, self._close_if_stalled, self._progress())

    def _close_if_stalled(self, earlier_progress: tuple[object, int]) -> None:
        awaits_headers = self.cycle is None or self.cycle.response_complete
        awaits_reader = self.transport.get_write_buffer_size() > 0
        if (awaits_headers or awaits_reader) and self._progress() == earlier_progress:
            self.transport.abort()
        else:
            self._look_again_later()
