"""Moves SQLite's write-ahead log into the database, at a moment when nobody can write.

Left to itself, SQLite does this just after a commit, while another connection may be making the next. Before version
3.51.3 that can lose commits: https://sqlite.org/wal.html#walresetbug. So the settings turn its own checkpoints off.
"""

from pathlib import Path

from django.conf import settings

from campaign.hosting import backups, sqlite_files


def chore() -> None:
    """The log shrinks back to its usual size at the first write after a checkpoint."""
    if not backups.is_sqlite():
        return
    file = backups.live_file()
    write_ahead_log = Path(f"{file}-wal")
    if write_ahead_log.exists() and write_ahead_log.stat().st_size > settings.WRITE_AHEAD_LOG_BYTES:
        _checkpoint(file)


def _checkpoint(file: Path) -> None:
    """SQLite's stricter kinds of checkpoint take the write lock themselves, but go ahead without it if it is busy."""
    with sqlite_files.opened(file, "rw") as lock_holder, sqlite_files.opened(file, "rw") as database:
        lock_holder.execute("BEGIN IMMEDIATE")
        database.execute("PRAGMA wal_checkpoint(PASSIVE)")
