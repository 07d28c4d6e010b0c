"""Retakes the manual's screenshots, from the sample campaign and from a first evening."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from tests.browser import first_evening
from tests.browser.chromium import launch
from tests.browser.hands import Hand
from tests.server import Server

IMAGES = Path(__file__).parent / "images"


def picture(hand: Hand, name: str) -> None:
    """An open dialog is shown by itself."""
    dialog = hand.page.locator("dialog[open]")
    subject = dialog if dialog.count() else hand.page
    subject.screenshot(path=IMAGES / f"{name}.png", animations="disabled")


def look_round_the_sample(server: Server, browser: Browser) -> None:
    referee = Hand(browser, server.url + server.sample["referee"]["link"])
    referee.choose("Tam Quill")
    referee.sees("Pick Locks", "#offers")
    picture(referee, "table")
    take_a_turn(server, referee)
    referee.tap("Calendar")
    referee.sees("Free:")
    picture(referee, "calendar")
    player = Hand(browser, server.url + server.sample["players"][1]["link"], phone=True, color_scheme="dark")
    picture(player, "sheet")


def take_a_turn(server: Server, referee: Hand) -> None:
    """Turns pass until something comes."""
    table = server.table
    while not any(roll["happens"] for roll in table.post("/expedition/advance", steps=2)["rolls"]):
        pass
    table.post("/timers", name="Torch", turns=6)
    referee.page.reload()
    referee.sees("Wandering monsters", referee.newest.locator(".outcome"))
    picture(referee, "expedition")


def main() -> None:
    with TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        look_round_the_sample(server.demo().start(), browser)
        first_evening.play(server, partial(Hand, browser), picture)


if __name__ == "__main__":
    main()
