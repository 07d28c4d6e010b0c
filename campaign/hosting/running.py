"""Lets a second start find the server that has this data folder already."""

import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from campaign.hosting import file_locks

RUNNING = "The site is running."
LONGEST_WAIT_SECONDS = 120

# The lock lasts for as long as this refers to it.
_held: list[object] = []


def _address_file() -> Path:
    return Path(settings.DATA_DIR, "serving.txt")


def claim() -> bool:
    """Whether this is now the data folder's first server. It stays so until its process ends."""
    try:
        _held.append(file_locks.take(Path(settings.DATA_DIR, "serving.lock"), if_taken=RUNNING))
    except CommandError as error:
        if str(error) == RUNNING:
            return False
        raise
    _address_file().unlink(missing_ok=True)
    return True


def announce(address: str) -> None:
    """Leaves the first server's address on this computer. A full disk must not stop the server for this."""
    if _held:
        with suppress(OSError):
            _address_file().write_text(address, encoding="utf-8")


def address() -> str:
    """The first server's, which may still be starting."""
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError):
            if found := _address_file().read_text(encoding="utf-8"):
                return found
        time.sleep(0.2)
    raise CommandError("Journeyman is starting in another window. Look there for its address.")
