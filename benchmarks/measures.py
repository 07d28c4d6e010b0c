"""The measurements. Each yields rows of a table: the work, what was measured, and whether its target is met."""

import gzip
import re
import statistics
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from time import perf_counter
from typing import Any

from benchmarks.seed import Table
from benchmarks.wire import Browser

ROUNDS, WARM_UP = 300, 20
Row = tuple[str, str, str, bool | None]
Work = Callable[[], Awaitable[Any]]


async def medians(rounds: int, **works: Work) -> dict[str, float]:
    """In milliseconds. The works take turns, so that a slow spell falls on all alike."""
    times: dict[str, list[float]] = {name: [] for name in works}
    for _ in range(WARM_UP + rounds):
        for name, work in works.items():
            start = perf_counter()
            await work()
            times[name].append(1_000 * (perf_counter() - start))
    return {name: statistics.median(each[WARM_UP:]) for name, each in times.items()}


def ratio(work: str, ours: float, base: float, of: str, most: float | None) -> Row:
    target, met = (f"{most}×", ours / base <= most) if most else ("none", None)
    return work, f"{ours:.1f} ms, {ours / base:.2f}× {of}", target, met


def roll(browser: Browser, url: str, character: str) -> Awaitable[bytes]:
    return browser.post(f"{url}roll", character=character, skill="Tracking", chance="2-in-6")


async def pages(browser: Browser, new: Table, old: str, veteran: str, large: Table) -> AsyncIterator[Row]:
    """Each table is fetched after a roll, as it is in play."""
    works: dict[str, Work] = {"floor": partial(browser.get, "/floor")}
    tables = {"new": (new.url, new.characters[0]), "old": (old, veteran), "large": (large.url, large.characters[0])}
    for name, (url, character) in tables.items():
        works |= {f"{name}_roll": partial(roll, browser, url, character), name: partial(browser.get, url)}
    ms = await medians(ROUNDS, **works)
    yield "The floor", f"{ms['floor']:.1f} ms", "none", None
    yield ratio("A roll, with its fragment", ms["new_roll"], ms["floor"], "the floor", 3)
    yield ratio("The referee's table: 8 characters, 30 entries", ms["new"], ms["floor"], "the floor", 2.5)
    yield ratio("The table, with 100,000 rolls and ten years", ms["old"], ms["new"], "a new campaign's", 1.3)
    yield ratio("A roll, with the same", ms["old_roll"], ms["new_roll"], "a new campaign's", 1.3)
    yield ratio("The table of a party of 80", ms["large"], ms["new"], "a party of 8's", 10)

    works = {}
    for name, (url, character) in tables.items():
        pay = partial(browser.post, f"{url}characters/{character}/gold", amount=1)
        works |= {f"{name}_pay": pay, name: partial(browser.get, url)}
    cold = await medians(ROUNDS // 10, **works)
    first = "The first table after a sheet changes"
    yield ratio("The change to the sheet itself", cold["new_pay"], ms["floor"], "the floor", None)
    yield ratio(first, cold["new"], ms["floor"], "the floor", 5)
    yield ratio(f"{first}, with ten years", cold["old"], cold["new"], "a new campaign's", None)
    yield ratio(f"{first}, with 80 characters and 100 skills", cold["large"], cold["new"], "a party of 8's", 2)


async def own_chances(browser: Browser, table: Table) -> AsyncIterator[Row]:
    """The first character is a thief, and no chance is typed, so the best of the book's rows is looked up."""
    listen = partial(browser.post, f"{table.url}roll", character=table.characters[0], skill="Hear Noise")
    ms = await medians(ROUNDS, floor=partial(browser.get, "/floor"), roll=listen)
    yield ratio(f"A roll, with a book and a party of {len(table.characters)}", ms["roll"], ms["floor"], "the floor", 3)


async def turns(browser: Browser, new: Table, old: Table) -> AsyncIterator[Row]:
    """Each turn checks for monsters, and is followed by its table."""
    works: dict[str, Work] = {"floor": partial(browser.get, "/floor")}
    for name, table in {"new": new, "old": old}.items():
        works[f"{name}_turn"] = partial(browser.post, f"{table.url}expedition/step?by=turn&taken=99999")
        works[name] = partial(browser.get, table.url)
    ms = await medians(ROUNDS // 3, **works)
    yield ratio("A turn, with its rolls", ms["new_turn"], ms["floor"], "the floor", 3)
    yield ratio("The table after it", ms["new"], ms["floor"], "the floor", None)
    yield ratio("A turn, after 10,000 others", ms["old_turn"], ms["new_turn"], "a new dungeon's", 1.3)
    yield ratio("The table after that", ms["old"], ms["new"], "a new dungeon's", 1.3)


async def searches(browser: Browser, old: str) -> AsyncIterator[Row]:
    """The log's page. A word that is nowhere has to be looked for in every entry."""
    common = partial(browser.get, f"{old}log?q=hero+tracking")
    absent = partial(browser.get, f"{old}log?q=wyvern")
    ms = await medians(ROUNDS // 30, floor=partial(browser.get, "/floor"), common=common, absent=absent)
    yield ratio("Searching 100,000 rolls for words that most have", ms["common"], ms["floor"], "the floor", None)
    yield ratio("Searching them for a word that none has", ms["absent"], ms["floor"], "the floor", None)


class TimeControls:
    """Moves one campaign's date through its pages. Each jump must be undone before the next."""

    def __init__(self, browser: Browser, table: Table) -> None:
        self.browser = browser
        self.url = table.url
        self.today = table.member.campaign.day
        self.to_undo = ""

    def jump(self, days: int) -> Work:
        return partial(self.browser.post, f"{self.url}time/jump", days=days, previewed=f"{self.today}:{days}")

    async def open_undo(self) -> None:
        dialog = _text(await self.browser.get(f"{self.url}time/undo"))
        (self.to_undo,) = re.findall(r'name="expected" value="(\w+)"', dialog)

    async def undo(self) -> None:
        await self.browser.post(f"{self.url}time/undo", expected=self.to_undo)


async def jumps(browser: Browser, table: Table) -> AsyncIterator[Row]:
    """Eight courses have one day left."""
    controls = TimeControls(browser, table)

    async def undo() -> None:
        await controls.open_undo()
        await controls.undo()
        await browser.get(table.url)

    ms = await medians(ROUNDS // 10, day=controls.jump(1), undo=undo, century=controls.jump(36_000), again=undo)
    yield ratio("Advancing 100 years, with 8 completions", ms["century"], ms["day"], "one day's", 1.3)


async def calendars(browser: Browser, new: Table, busy: Table) -> AsyncIterator[Row]:
    """`busy` has 80 characters, ten years and 200 bookings. Its calendar is fetched twice after each jump of a week."""
    works: dict[str, Work] = {"floor": partial(browser.get, "/floor")}
    for name, table in {"new": new, "busy": busy}.items():
        controls = TimeControls(browser, table)
        calendar = partial(browser.get, f"{table.url}calendar/")
        works |= {f"{name}_jump": controls.jump(7), f"{name}_first": calendar, f"{name}_again": calendar}
        works |= {f"{name}_dialog": controls.open_undo, f"{name}_undo": controls.undo}
    ms = await medians(ROUNDS // 10, **works)
    page = "The calendar, with 80 characters, ten years and 200 bookings"
    yield ratio(page, ms["busy_again"], ms["floor"], "the floor", 10)
    yield ratio("The first such calendar after a change", ms["busy_first"], ms["floor"], "the floor", 10)
    yield ratio("A jump of a week, with the same", ms["busy_jump"], ms["new_jump"], "a new campaign's", 3)
    yield ratio("Undoing it", ms["busy_undo"], ms["new_undo"], "a new campaign's", 3)


def _text(body: bytes) -> str:
    return gzip.decompress(body).decode()


async def first_load(player: Browser, table: Table) -> AsyncIterator[Row]:
    page = await player.get(table.url)
    files = set(re.findall(r'"(/static/[^"]+|/manifest[^"]+)"', _text(page)))
    size = (len(page) + sum([len(await player.get(file)) for file in files])) / 1_000
    yield "First load of a player's sheet", f"{size:.1f} kB in {len(files) + 1} files", "50 kB", size <= 50
