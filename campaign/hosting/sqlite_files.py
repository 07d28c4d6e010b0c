"""Checks and copies SQLite files, through SQLite itself so that a copy is whole even while the file is written to."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Literal
from urllib.parse import quote

WAIT_SECONDS = 20
DRAFT_PREFIX = "unfinished-copy-"
SIGNS_OF_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


@contextmanager
def opened(file: PurePath, mode: Literal["ro", "rw"] = "ro") -> Iterator[sqlite3.Connection]:
    # With its separators escaped too, a Windows share's server is not taken for the URI's host, which SQLite refuses.
    name = quote(os.fsencode(file), safe="")
    with closing(sqlite3.connect(f"file:{name}?mode={mode}", uri=True, timeout=WAIT_SECONDS)) as database:
        # A copy passes over each page once, and a server would never give a larger cache's memory back.
        database.execute("PRAGMA cache_size=-256")
        # Checkpoints are left to `campaign.hosting.checkpoints`.
        database.execute("PRAGMA wal_autocheckpoint=0")
        yield database


def is_damaged(file: Path) -> bool:
    """A failure to read the file says nothing of what is in it, and is raised."""
    try:
        with opened(file) as database:
            return bool(database.execute("PRAGMA integrity_check").fetchone() != ("ok",))
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "").startswith(SIGNS_OF_DAMAGE):
            return True
        raise


def overwrite(target: Path, *, source: Path) -> None:
    """Does it in one transaction, so a failure leaves `target` as it was, and others may have it open."""
    with opened(source) as reading, opened(target, "rw") as written:
        reading.backup(written)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty and private file. It is deleted afterwards, unless the caller has moved it."""
    with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=folder) as drafts:
        draft = Path(drafts, "copy")
        draft.touch(mode=0o600)
        yield draft


@contextmanager
def checked_copy(source: Path, *, folder: Path) -> Iterator[Path]:
    """A draft that holds a sound copy, which needs no journal."""
    with draft_in(folder) as draft:
        overwrite(draft, source=source)
        with opened(draft, "rw") as database:
            database.execute("PRAGMA journal_mode=DELETE")
        if is_damaged(draft):
            raise sqlite3.DatabaseError("the copy failed its check, so the database or the disk is damaged")
        yield draft


def with_journals(file: Path) -> list[Path]:
    return [file.with_name(file.name + suffix) for suffix in ("", "-wal", "-shm", "-journal")]
