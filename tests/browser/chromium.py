"""Finds a Chromium. Run as a script, it tries to fetch Playwright's when there is none."""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import sync_playwright

# The headless shell has no window to draw, and loads a page in half the processor time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu"]
# Each window preloads two pages for its address bar, which costs about a second of processor time.
ADDRESS_BAR = "WebUIOmniboxPopup,WebUIOmniboxAimPopup"
# This switch replaces Playwright's own, so it repeats the features that delay input or call on the network.
RESTLESS = "PaintHolding,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled"
# These build a new frame for each page, and start processes that a test never uses.
FRESH_FRAMES = "RenderDocument,SpareRendererForSitePerProcess,ProactivelySwapBrowsingInstance"
# No page stays open for long enough to repay optimising its scripts.
NO_OPTIMISING = "--js-flags=--no-turbofan --no-maglev"
SWITCHES = [*QUIET, NO_OPTIMISING, f"--disable-features={ADDRESS_BAR},{RESTLESS},{FRESH_FRAMES}"]


def find(playwright):
    path = next(filter(None, map(shutil.which, NAMES)), playwright.chromium.executable_path)
    return path if Path(path).exists() else None


def launch(playwright):
    return (path := find(playwright)) and playwright.chromium.launch(executable_path=path, args=SWITCHES)


if __name__ == "__main__":
    with sync_playwright() as playwright, suppress(subprocess.TimeoutExpired):
        if not find(playwright):
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], timeout=300, check=False)
