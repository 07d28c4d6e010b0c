"""Locks between the processes of one machine, which end with their process however it dies.

Each is an empty SQLite file, since SQLite has shared and exclusive locks on every system, and Python has not.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError

from campaign import disk


def take(file: Path, *, shared: bool = False, wait: float = 0, if_taken: str) -> closing[sqlite3.Connection]:
    """The lock lasts until the `with` block that is given the result ends, or until nothing refers to the result."""
    try:
        holder = sqlite3.connect(file, timeout=wait, isolation_level=None, check_same_thread=False)
        try:
            holder.execute("PRAGMA journal_mode=OFF")
            holder.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            holder.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.Error:
            holder.close()
            raise
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CommandError(if_taken) from None
        raise CommandError(f"Cannot lock {file}: {disk.cause_of(error)}.") from None
    return closing(holder)
