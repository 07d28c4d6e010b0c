"""Backs an SQLite site up on each day that it has changed, and prunes the backups folder."""

import logging
import shutil
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from campaign.errors import Refusal
from campaign.hosting import backups, sqlite_files
from campaign.hosting.backups import Backup, Occasion
from campaign.models import User

DAYS_KEPT = 7
WEEKS_KEPT = 4
# Of each occasion but the daily one.
OTHERS_KEPT = 5
# Some file systems record the time of a write no more finely than this.
FILE_TIME_STEP = timedelta(seconds=2)
DRAFT_ABANDONED_AFTER = timedelta(days=1)
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Failure:
    when: datetime
    why: str


# This stays in memory, since a full disk could not record it. Every process runs the chore, so each finds out.
_last_failure: Failure | None = None


def chore() -> None:
    if not backups.are_possible():
        return
    if _is_due():
        # The failure has been logged, and is on the owner's page.
        with suppress(Refusal):
            back_up(Occasion.DAILY)
    _delete_abandoned_drafts()


def back_up(occasion: Occasion) -> None:
    """Older backups are pruned only once there is a new one."""
    global _last_failure
    try:
        backups.keep_copy(occasion)
    except CommandError as error:
        _last_failure = Failure(timezone.now(), str(error))
        log.error("The site was not backed up. %s", error)
        raise Refusal(str(error)) from None
    for backup in surplus(_made_so_far()):
        backup.file.unlink(missing_ok=True)


def standing_failure() -> Failure | None:
    """The last failure, unless a backup has been made since."""
    failure = _last_failure
    if failure and any(backup.made > failure.when for backup in _made_so_far()):
        return None
    return failure


def surplus(newest_first: list[Backup]) -> list[Backup]:
    """Backups are counted and not aged, so a site that lies idle for a year loses none."""
    daily = [backup for backup in newest_first if backup.occasion == Occasion.DAILY]
    one_a_day = _newest_of_each(daily, lambda made: made.date())
    one_a_week = _newest_of_each(one_a_day[DAYS_KEPT:], lambda made: made.isocalendar()[:2])
    wanted = one_a_day[:DAYS_KEPT] + one_a_week[:WEEKS_KEPT]
    for occasion in set(Occasion) - {Occasion.DAILY}:
        wanted += [backup for backup in newest_first if backup.occasion == occasion][:OTHERS_KEPT]
    return [backup for backup in newest_first if backup not in wanted]


def _newest_of_each(newest_first: list[Backup], period: Callable[[datetime], Hashable]) -> list[Backup]:
    newest: dict[Hashable, Backup] = {}
    for backup in newest_first:
        newest.setdefault(period(backup.made), backup)
    return list(newest.values())


def _made_so_far() -> list[Backup]:
    """One that is dated in the future was made under a wrong clock, and must not stand in for today's."""
    kept = backups.kept()
    now = timezone.now()
    return [backup for backup in kept if backup.made <= now]


def _is_due() -> bool:
    last = next((backup for backup in _made_so_far() if backup.occasion == Occasion.DAILY), None)
    if last and (last.made.date() == timezone.now().date() or not _has_changed_since(last.made)):
        return False
    # Copies of an empty site would push out those of the site that it stands in place of.
    return User.objects.exists()


def _has_changed_since(moment: datetime) -> bool:
    database, write_ahead_log, *_ = sqlite_files.with_journals(backups.live_file())
    since = (moment - FILE_TIME_STEP).timestamp()
    for file in (write_ahead_log, database):
        with suppress(FileNotFoundError):
            status = file.stat()
            # Merely opening the database makes an empty log.
            if status.st_size and status.st_mtime >= since:
                return True
    return False


def _delete_abandoned_drafts() -> None:
    """A process that is stopped in the middle of a copy leaves it behind."""
    before = (timezone.now() - DRAFT_ABANDONED_AFTER).timestamp()
    for folder in (settings.DATA_DIR, backups.folder()):
        for drafts in folder.glob(f"{sqlite_files.DRAFT_PREFIX}*"):
            with suppress(FileNotFoundError):
                if drafts.stat().st_mtime < before:
                    shutil.rmtree(drafts)
