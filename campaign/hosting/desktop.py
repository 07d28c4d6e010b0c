"""Opening the site in the browser of the computer that serves it."""

import os
import socket
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from urllib.parse import urlsplit

LONGEST_WAIT_SECONDS = 60


def has_a_browser() -> bool:
    if os.environ.get("BROWSER"):
        return True
    has_a_screen = sys.platform in ("win32", "darwin") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(has_a_screen) and not os.environ.get("SSH_CONNECTION")


def open_when_served(link: str) -> None:
    address = urlsplit(link)
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError):
            socket.create_connection((address.hostname, address.port or 80), timeout=1).close()
            webbrowser.open(link)
            return
        time.sleep(0.1)


def open_soon(link: str) -> None:
    threading.Thread(target=open_when_served, args=[link], daemon=True).start()
