"""Many tables on one server, each with five players' pages open."""

import asyncio
import statistics
from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any

import psutil

from benchmarks.measures import Row, medians, roll
from benchmarks.seed import Table
from benchmarks.wire import Browser

LAPS = 2
LATER_LAPS = 4
IDLE_SECONDS = 25
MOST_FLOORS = 20
FLOOR_ROUNDS = 100
MOST_MEGABYTES = 160
MOST_LATER_GROWTH = 5


@dataclass(frozen=True)
class OpenTable:
    table: Table
    referee: Browser
    players: list[Browser]
    sockets: list[Any]

    async def time_a_roll(self, turn: int, *, is_first: bool) -> float:
        """The milliseconds from sending it until the last player has fetched their page."""
        browsers = [await each.open() for each in (self.referee, *self.players)]
        if is_first:
            for player in self.players:
                await player.get(self.table.url)
        # Rolls must fall all through the watcher's interval, not in step with it.
        await asyncio.sleep(turn * 0.007 % 0.05)
        start = perf_counter()
        rolling = roll(self.referee, self.table.url, self.table.characters[0])
        following = map(self._follow, self.players, self.sockets)
        await asyncio.wait_for(asyncio.gather(rolling, *following), 20)
        milliseconds = 1_000 * (perf_counter() - start)
        for browser in browsers:
            browser.writer.close()
        return milliseconds

    async def _follow(self, player: Browser, socket: Any) -> None:
        await socket.recv()
        await player.get(self.table.url)


async def _open(port: int, referee: str, table: Table) -> OpenTable:
    players = [Browser(port, session) for session in table.players]
    return OpenTable(table, Browser(port, referee), players, [await player.socket(table.url) for player in players])


async def _play(tables: list[OpenTable], laps: range) -> list[float]:
    """Each table rolls once a lap, one table at a time."""
    return [await table.time_a_roll(turn, is_first=lap == 0) for lap in laps for turn, table in enumerate(tables)]


async def _floor(port: int, session: str) -> float:
    browser = await Browser(port, session).open()
    milliseconds = (await medians(FLOOR_ROUNDS, floor=partial(browser.get, "/floor")))["floor"]
    browser.writer.close()
    return milliseconds


def _megabytes(server: psutil.Process) -> float:
    return float(server.memory_info().rss / 10**6)


async def fan_out(server: psutil.Process, port: int, referee: str, tables: list[Table]) -> AsyncIterator[Row]:
    start = _megabytes(server)
    opened = [await _open(port, referee, table) for table in tables]
    floors = [await _floor(port, referee)]
    times = await _play(opened, range(LAPS))
    floor = statistics.mean([*floors, await _floor(port, referee)])
    p95 = statistics.quantiles(times, n=20)[-1]
    sockets = sum(len(table.sockets) for table in opened)
    work = f"From a roll to five refreshed pages, with {sockets:,} sockets on {len(tables)} tables"
    measured = f"p95 {p95:.0f} ms, {p95 / floor:.1f}× the floor; median {statistics.median(times):.0f} ms"
    yield work, measured, f"p95 {MOST_FLOORS}×", p95 <= MOST_FLOORS * floor

    early = _megabytes(server)
    measured = f"{early:.0f} MB, from {start:.0f} MB"
    yield "The server's memory after that", measured, f"{MOST_MEGABYTES} MB", early <= MOST_MEGABYTES

    later_rolls = len(await _play(opened, range(LAPS, LAPS + LATER_LAPS)))
    growth = _megabytes(server) - early
    work = f"Memory gained over {later_rolls} more such rolls"
    yield work, f"{growth:.1f} MB", f"{MOST_LATER_GROWTH} MB", growth < MOST_LATER_GROWTH

    server.cpu_percent()
    await asyncio.sleep(IDLE_SECONDS)
    idle = server.cpu_percent()
    yield "Its processor time when idle", f"{idle:.1f}% of a core", "5%", idle < 5
