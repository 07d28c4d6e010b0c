"""How long a campaign takes to import, and how much memory."""

from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from time import perf_counter, sleep
from typing import Any

import psutil

SECONDS_BETWEEN_SAMPLES = 0.002
MOST_TIMES_THE_FILE = 5


@dataclass(frozen=True)
class Import:
    campaign: str
    seconds: float
    file_size: int
    # How far the server's resident size rose above what it was before, at its highest.
    growth: int

    async def rows(self, work: str) -> AsyncIterator[tuple[str, str, str, bool | None]]:
        times = self.growth / self.file_size
        memory = f"{self.growth / 10**6:.0f} MB more, {times:.1f}× the file"
        is_met = times <= MOST_TIMES_THE_FILE
        yield f"{work}, {self.file_size / 10**6:.0f} MB", f"{self.seconds:.0f} s", "none", None
        yield "The server's memory at the peak of that", memory, f"{MOST_TIMES_THE_FILE}×", is_met


def measured_import(server: psutil.Process, api: Any, file: bytes) -> Import:
    # The first request loads the API, which is no part of an import.
    api.get("/campaigns")
    before = server.memory_info().rss
    peak = before
    start = perf_counter()
    with ThreadPoolExecutor() as pool:
        upload = pool.submit(api.upload, "/campaigns/import", file)
        while not upload.done():
            peak = max(peak, server.memory_info().rss)
            sleep(SECONDS_BETWEEN_SAMPLES)
    return Import(upload.result()["id"], perf_counter() - start, len(file), peak - before)
