"""Lets one process at a time upgrade a PostgreSQL database, since several machines may start together."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

# Version 1.0 took the number before this one for a whole session, and a pooler may be holding that lock still.
KEY = 0x4A6F75726E657A
PAUSE = 0.25
log = logging.getLogger(__name__)


@contextmanager
def held() -> Iterator[None]:
    """The lock belongs to a transaction, since a pooler keeps a session open after its client has gone.

    That transaction has a connection of its own, as each migration commits on the usual one.
    """
    if connection.vendor != "postgresql":
        yield
        return
    with closing(connection.copy()) as holder:
        holder.set_autocommit(False)
        if not _take(holder):
            log.warning("Waiting for another Journeyman to finish upgrading the database.")
            while not _take(holder):
                time.sleep(PAUSE)
        yield
        holder.rollback()


def _take(holder: BaseDatabaseWrapper) -> bool:
    """Never queues for the lock. Those waiting would fill a pooler's connections, and the upgrade needs one."""
    with holder.cursor() as cursor:
        # Hosted databases often end a transaction that sits idle, as this one will.
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [KEY])
        (taken,) = cursor.fetchone()
    if not taken:
        holder.rollback()
    return bool(taken)
