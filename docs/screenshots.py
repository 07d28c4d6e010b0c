"""Retakes the manual's screenshots from the sample campaign."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.hands import Hand
from tests.server import Server

IMAGES = Path(__file__).parent / "images"


def main() -> None:
    with TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        sample, browser = server.demo().start().sample, launch(playwright)
        referee = Hand(browser, server.url + sample["referee"]["link"])
        referee.choose("Tam Quill", "Pick Locks")
        referee.type(chance="8+")
        referee.sees("needing 8 or more", "#odds")
        referee.page.screenshot(path=IMAGES / "table.png")
        referee.tap("Calendar")
        referee.sees("Free:")
        referee.page.screenshot(path=IMAGES / "calendar.png")
        player = Hand(browser, server.url + sample["players"][1]["link"], phone=True, color_scheme="dark")
        player.page.screenshot(path=IMAGES / "sheet.png")


if __name__ == "__main__":
    main()
