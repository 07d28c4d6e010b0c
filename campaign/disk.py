"""Tells a full disk from other faults, so that it can be answered in words and need not stop anyone reading."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

SYSTEM_CODES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# SQLite says "full" only of the disk itself. A quota or a limit on a file's size comes as a failure to write.
SQLITE_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
POSTGRESQL_CODE = "53100"


def is_full(error: BaseException | None) -> bool:
    """Looks through the errors that led to this one, since Django wraps the database's own."""
    if error is None:
        return False
    return (
        getattr(error, "errno", None) in SYSTEM_CODES
        or getattr(error, "sqlite_errorcode", None) in SQLITE_CODES
        or getattr(error, "sqlstate", None) == POSTGRESQL_CODE
        or is_full(error.__cause__ or error.__context__)
    )


def cause_of(error: Exception) -> str:
    """Why a file could not be read or written, to follow a colon."""
    if is_full(error):
        return "the disk is full, or will not take any more"
    return str(getattr(error, "strerror", None) or error)


@contextmanager
def skipped_if_full() -> Iterator[None]:
    """For bookkeeping that a request can do without. Use it outside any transaction."""
    try:
        yield
    except Exception as error:
        if not is_full(error):
            raise
