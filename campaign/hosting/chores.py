"""Background work, each kind on a thread of its own. Every chore is safe to run in several processes at once."""

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import OperationalError, close_old_connections
from django.utils import timezone
from django.utils.module_loading import import_string

from campaign.models import Invitation, Receipt

RECEIPTS_KEPT = timedelta(days=7)
PAUSE_AFTER_ERROR = 10.0
log = logging.getLogger(__name__)


def start() -> None:
    for name, interval in settings.CHORES.items():
        threading.Thread(target=_repeat, args=(import_string(name), interval), name=name, daemon=True).start()


def _repeat(chore: Callable[[], None], interval: float) -> None:
    while True:
        try:
            close_old_connections()
            chore()
        except Exception as error:
            # A database that is busy or down is no fault in the code, and needs no traceback.
            is_bug = not isinstance(error, OperationalError)
            log.warning("A background chore failed, and will be tried again: %s", error, exc_info=is_bug)
            time.sleep(PAUSE_AFTER_ERROR)
        time.sleep(interval)


def sweep() -> None:
    """Deletes expired sessions and invitations, and old receipts."""
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    Invitation.objects.filter(expires__lt=now).delete()
    Receipt.objects.filter(created__lt=now - RECEIPTS_KEPT).delete()
