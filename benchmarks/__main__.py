import asyncio
import os
import platform
import resource
from argparse import ArgumentParser
from collections.abc import AsyncIterator
from tempfile import TemporaryDirectory
from typing import Any

import django
import psutil

from benchmarks.importing import measured_import
from tests.client import Api
from tests.server import Server

ROLLS, TURNS, TABLES, OPEN_FILES = 100_000, 10_000, 200, 4_096


async def show(rows: AsyncIterator[Any]) -> None:
    async for work, measured, target, met in rows:
        verdict = "" if met is None else ": met" if met else ": **missed**"
        print(f"| {work} | {measured} | {target}{verdict} |", flush=True)


def show_heading() -> None:
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, SQLite, one process\n")
    print("| Work | Measured | Target |\n|---|---|---|")


async def measure_times(server: Any) -> None:
    # These need Django set up, on the server's own database.
    from benchmarks import measures, odds, seed
    from benchmarks.wire import Browser
    from campaign.services import accounts

    user = seed.referee()
    session, api = seed.session(user), Api(server.http, accounts.make_token(user=user, name="Benchmark"))
    new, large, studying = seed.table(user, players=1), seed.table(user, 80), seed.table(user)
    with_book = seed.table(user, 14, book="bx")
    busy = seed.table(user, 80)
    seed.play_ten_years(busy)
    seed.book_ahead(busy, 200)
    seed.spread_skills(large, 100)
    seed.enrol_all(studying, days_left=1)
    file = seed.ten_years(seed.table(user), ROLLS)
    imported = measured_import(psutil.Process(server.process.pid), api, file)
    old = api.at(imported.campaign)

    veteran = old.get("/characters")[0]["id"]
    browser = await Browser(server.port, session).open()
    await show(measures.pages(browser, new, old.url, veteran, large))
    await show(measures.own_chances(browser, with_book))
    await show(measures.searches(browser, old.url))
    await show(odds.slowest_odds())
    await show(measures.jumps(browser, studying))
    await show(measures.calendars(browser, seed.table(user), busy))
    await show(measures.first_load(await Browser(server.port, new.players[0]).open(), new))
    await show(imported.rows(f"Importing {ROLLS:,} rolls"))


async def measure_turns(server: Any) -> None:
    # These need Django set up, on the server's own database.
    from benchmarks import measures, seed
    from benchmarks.wire import Browser

    user = seed.referee()
    new, old = seed.table(user), seed.table(user)
    seed.delve(new, turns=0)
    seed.delve(old, TURNS)
    await show(measures.turns(await Browser(server.port, seed.session(user)).open(), new, old))


async def measure_taps(server: Any) -> None:
    # These need Django set up, on the server's own database.
    from benchmarks import seed, taps

    user = seed.referee()
    table = seed.table(user, players=1, book="bx")
    thieves = table.characters[:: len(seed.CLASSES)]
    await show(taps.taps(server.port, seed.session(user), table, thieves))


async def measure_sockets(server: Any) -> None:
    # These need Django set up, on the server's own database.
    from benchmarks import seed, sockets

    user = seed.referee()
    tables = [seed.table(user, players=5) for _ in range(TABLES)]
    server.stop()
    process = psutil.Process(server.start().process.pid)
    await show(sockets.fan_out(process, server.port, seed.session(user), tables))


async def measure_memory(server: Any) -> None:
    # These need Django set up, on the server's own database.
    from benchmarks import memory, seed
    from benchmarks.wire import Browser
    from campaign.services import accounts

    user = seed.referee()
    api = Api(server.http, accounts.make_token(user=user, name="Benchmark"))
    table = seed.table(user, 50)
    seed.spread_skills(table, 100)
    server.stop()
    process = psutil.Process(server.start().process.pid)
    browser = await Browser(server.port, seed.session(user)).open()
    await show(memory.growth(process, browser, api, table))


async def measure_limits(server: Any) -> None:
    # These need Django set up, on the server's own database.
    from benchmarks import limits

    await show(limits.worst_requests(server))


def main() -> None:
    parts = {
        "times": measure_times,
        "turns": measure_turns,
        "taps": measure_taps,
        "sockets": measure_sockets,
        "memory": measure_memory,
        "limits": measure_limits,
    }
    parser = ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("only", nargs="?", choices=parts, help="run one part alone")
    only = parser.parse_args().only
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, OPEN_FILES), hard))
    variables = {"DJANGO_SETTINGS_MODULE": "benchmarks.settings", "JOURNEYMAN_SECRET_KEY": os.urandom(32).hex()}
    with TemporaryDirectory() as folder, Server(folder, **variables) as server:
        server.start()
        os.environ.clear()
        os.environ.update(server.env, DJANGO_ALLOW_ASYNC_UNSAFE="1")
        django.setup()
        show_heading()
        for name in [only] if only else parts:
            asyncio.run(parts[name](server))


main()
