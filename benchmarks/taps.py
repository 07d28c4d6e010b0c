"""From a tap to its result on the screen, in Chromium, with a slow processor and a slow network."""

import statistics
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.conf import settings
from playwright.async_api import Browser, Locator, Page, async_playwright

from benchmarks.measures import Row
from benchmarks.relay import Relay
from benchmarks.seed import Table
from tests.browser import chromium

ROUNDS, WARM_UP = 9, 2
TIMES_SLOWER = 4
DELAY_MILLISECONDS = 50
MOST_MILLISECONDS = 200
# By the time that a person taps again, the refreshes that their last tap set off have ended.
SECONDS_OF_QUIET = 0.25
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}, "has_touch": True}
STOPWATCH = Path(__file__).with_name("stopwatch.js")
SKILL = "Pick Locks"


@dataclass(frozen=True)
class SlowPage:
    """Each method taps, and gives the milliseconds until the result was painted."""

    page: Page
    relay: Relay

    async def roll_on_a_sheet(self) -> float:
        skill = self.page.locator(f'label.skill:has([value="{SKILL}"])')
        await skill.evaluate("skill => skill.scrollIntoView({ block: 'center' })")
        await self._tap(skill, until="#odds .prospect")
        return await self._roll(self.page.locator("#roll"))

    async def choose(self, character: str) -> float:
        """Their menu comes in the same reply as their skills, and tells those from the last character's."""
        name = self.page.locator(f"#member-{character} label")
        return await self._tap(name, until=f"#roller:has(#menu-{character}) .offer")

    async def roll_at_the_table(self) -> float:
        return await self._roll(self.page.locator(f'.offer[data-label="{SKILL}"]'))

    async def _roll(self, button: Locator) -> float:
        last = await self.page.evaluate("document.querySelector('.newest .result')?.dataset.line")
        return await self._tap(button, until=f'.newest:has(.result:not([data-line="{last}"])) .outcome')

    async def _tap(self, control: Locator, *, until: str) -> float:
        """The tap is sent to a point, so that none of Playwright's checks run in the page while it is timed."""
        await self.relay.quiet_for(SECONDS_OF_QUIET)
        x, y = await control.evaluate("(control, until) => stopwatch.start(control, until)", until)
        await self.page.touchscreen.tap(x, y)
        return float(await self.page.evaluate("stopwatch.read()"))


async def taps(port: int, referee: str, table: Table, thieves: list[str]) -> AsyncIterator[Row]:
    """The first thief is the player's. One page is open at a time, since slowing a page takes a whole core."""
    relay = Relay(port, milliseconds=DELAY_MILLISECONDS)
    async with relay.listening() as slow_port, _chromium() as browser:
        url = f"http://127.0.0.1:{slow_port}{table.url}"

        async with _slowed(browser, url, table.players[0], PHONE) as page:
            phone = SlowPage(page, relay)
            rolls = [await phone.roll_on_a_sheet() for _ in range(WARM_UP + ROUNDS)]
        yield _row("From a tap to the screen: a player's roll, on a phone", rolls)

        choices, rolls = [], []
        async with _slowed(browser, url, referee, LAPTOP) as page:
            laptop = SlowPage(page, relay)
            for turn in range(WARM_UP + ROUNDS):
                choices.append(await laptop.choose(thieves[turn % len(thieves)]))
                rolls.append(await laptop.roll_at_the_table())
        yield _row("From a tap to the screen: the referee's roll", rolls)
        yield _row("From a tap to the screen: a chosen character's skills", choices)


@asynccontextmanager
async def _chromium() -> AsyncIterator[Browser]:
    """The tests' own Chromium turns off the optimising of scripts, which a phone does not."""
    async with async_playwright() as playwright:
        path = chromium.find(playwright)
        if not path:
            raise SystemExit("Timing taps needs Chromium. Put it on PATH, or run `make chromium`.")
        async with await playwright.chromium.launch(executable_path=path, args=chromium.QUIET) as browser:
            yield browser


@asynccontextmanager
async def _slowed(browser: Browser, url: str, session: str, device: dict[str, Any]) -> AsyncIterator[Page]:
    async with await browser.new_context(**device) as context:
        await context.add_cookies([{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": url}])
        await context.add_init_script(path=STOPWATCH)
        page = await context.new_page()
        await page.goto(url)
        devtools = await context.new_cdp_session(page)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": TIMES_SLOWER})
        yield page


def _row(work: str, times: list[float]) -> Row:
    counted = times[WARM_UP:]
    median = statistics.median(counted)
    measured = f"median {median:.0f} ms, slowest {max(counted):.0f} ms"
    return work, measured, f"median {MOST_MILLISECONDS} ms", median <= MOST_MILLISECONDS
