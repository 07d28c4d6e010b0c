"""Whether the server's memory stays flat while one table plays on."""

from collections.abc import AsyncIterator

import psutil

from benchmarks.measures import Row
from benchmarks.seed import Table
from benchmarks.wire import Browser
from tests.client import Api

CHANGES = 120
LATER_CHANGES = 480
MOST_GROWTH = 10
MOST_LATER_GROWTH = 2


async def growth(server: psutil.Process, browser: Browser, api: Api, table: Table) -> AsyncIterator[Row]:
    """The server is fresh. Each change is to one character's level, and the referee's table is fetched after it."""
    campaign = api.at(table.member.campaign.uid)

    async def megabytes_after(changes: int) -> float:
        for number in range(changes):
            campaign.patch(f"/characters/{table.characters[0]}", level=5 + number % 2)
            await browser.get(table.url)
        return float(server.memory_info().rss / 10**6)

    await browser.get(table.url)
    start = await megabytes_after(0)
    early = await megabytes_after(CHANGES)
    late = await megabytes_after(LATER_CHANGES)
    work = f"Memory gained over {CHANGES} changes of level, with {len(table.characters)} characters and 100 skills"
    yield work, f"{early - start:.1f} MB, from {start:.0f} MB", f"{MOST_GROWTH} MB", early - start < MOST_GROWTH
    work = f"Memory gained over {LATER_CHANGES} more"
    yield work, f"{late - early:.1f} MB", f"{MOST_LATER_GROWTH} MB", late - early < MOST_LATER_GROWTH
