"""Keeps a restore apart from whatever has an SQLite site open, which would go on writing to the old database."""

from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path

from campaign.hosting import backups, file_locks, sqlite_files

IN_USE = "The server is running, or another command is using this site. Stop it first. Nothing has been changed."
BEING_RESTORED = "This site is being restored. Try again when that has finished."


def _file() -> Path:
    return Path(f"{backups.live_file()}.lock")


@cache
def share_until_exit() -> object:
    """Any number of processes can share the site. The cache keeps this one's lock for as long as it lives."""
    if not backups.is_sqlite():
        return None
    return file_locks.take(_file(), shared=True, wait=sqlite_files.WAIT_SECONDS, if_taken=BEING_RESTORED)


def alone() -> AbstractContextManager[object]:
    return file_locks.take(_file(), if_taken=IN_USE)
