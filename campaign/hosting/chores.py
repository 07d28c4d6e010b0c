"""Background work, each kind on a thread of its own. Every chore is safe to run in several processes at once."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import OperationalError, close_old_connections
from django.utils import timezone
from django.utils.module_loading import import_string

from campaign import disk
from campaign.models import Invitation, Receipt

RECEIPTS_KEPT = timedelta(days=7)
PAUSE_AFTER_ERROR = 10.0
log = logging.getLogger(__name__)


def start() -> None:
    for name, interval in settings.CHORES.items():
        threading.Thread(target=_repeat, args=(import_string(name), interval), name=name, daemon=True).start()


def finish() -> None:
    for name in settings.CHORES_ON_STOPPING:
        attempt(import_string(name))


def _repeat(chore: Callable[[], None], interval: float) -> None:
    while True:
        if not attempt(chore):
            time.sleep(PAUSE_AFTER_ERROR)
        time.sleep(interval)


def attempt(chore: Callable[[], None]) -> bool:
    """Whether the chore was done. If it was not, the log says why."""
    try:
        close_old_connections()
        chore()
    except Exception as error:
        name = f"{chore.__module__}.{chore.__name__}"
        if disk.is_full(error):
            log.error("The background chore %s failed: %s.", name, disk.cause_of(error))
        elif _will_pass(error):
            log.warning("The background chore %s is waiting for the database: %s", name, error)
        else:
            log.exception("The background chore %s failed, and will be tried again.", name)
        return False
    return True


def _will_pass(error: Exception) -> bool:
    """A database that is busy or down is no fault. SQLite gives the same class of error for a missing table."""
    cause = error.__cause__ or error
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))
    return isinstance(error, OperationalError)


def sweep() -> None:
    """Deletes expired sessions and invitations, and old receipts."""
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    Invitation.objects.filter(expires__lt=now).delete()
    Receipt.objects.filter(created__lt=now - RECEIPTS_KEPT).delete()
