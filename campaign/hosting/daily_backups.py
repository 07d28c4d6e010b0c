"""Backs the site up as it changes, by the day, by the hour and on stopping, and prunes the backups folder."""

import logging
import shutil
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from campaign.errors import Refusal
from campaign.hosting import backups, file_locks, postgres_dumps, sqlite_files
from campaign.hosting.backups import Backup, Occasion
from campaign.models import User

DAYS_KEPT = 7
WEEKS_KEPT = 4
# Of each occasion but the daily one.
OTHERS_KEPT = 5
# The chore looks every ten minutes, so this keeps the gap within an hour.
HOURLY_AFTER = timedelta(minutes=50)
SCHEDULED = (Occasion.DAILY, Occasion.HOURLY, Occasion.ON_STOPPING)
TURN_SECONDS = 120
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
    _back_up_if(_occasion_due)
    _delete_abandoned_drafts()


def on_stopping() -> None:
    _back_up_if(lambda: Occasion.ON_STOPPING if _has_changed_since(_newest(*SCHEDULED)) else None)


def _back_up_if(occasion_due: Callable[[], Occasion | None]) -> None:
    """The processes of a site take turns, so each sees what the last one has just made."""
    # Copies of an empty site would push out those of the site that it stands in place of.
    if backups.obstacle() or not User.objects.exists():
        return
    turn = file_locks.take(settings.DATA_DIR / "backups.lock", wait=TURN_SECONDS, if_taken="A backup is under way.")
    # A failure has been logged, and is on the owner's page.
    with turn, suppress(Refusal):
        occasion = occasion_due()
        if occasion:
            back_up(occasion)


def back_up(occasion: Occasion) -> Path:
    """Older backups are pruned only once there is a new one."""
    global _last_failure
    mark = None if backups.is_sqlite() else postgres_dumps.write_mark()
    try:
        file = backups.keep_copy(occasion)
    except CommandError as error:
        _last_failure = Failure(timezone.now(), str(error))
        log.error("The site was not backed up. %s", error)
        raise Refusal(str(error)) from None
    if mark:
        _mark_file(occasion).write_text(f"{file.name} {mark}")
    for backup in surplus(_made_so_far()):
        backup.file.unlink(missing_ok=True)
    return file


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


def _newest(*occasions: Occasion) -> Backup | None:
    return next((backup for backup in _made_so_far() if backup.occasion in occasions), None)


def _occasion_due() -> Occasion | None:
    now = timezone.now()
    daily = _newest(Occasion.DAILY)
    if not (daily and daily.made.date() == now.date()) and _has_changed_since(daily):
        return Occasion.DAILY
    newest = _newest(*SCHEDULED)
    if newest and now - newest.made >= HOURLY_AFTER and _has_changed_since(newest):
        return Occasion.HOURLY
    return None


def _has_changed_since(backup: Backup | None) -> bool:
    """If in doubt, it has."""
    if backup is None:
        return True
    if backups.is_sqlite():
        return _was_written_since(backup.made)
    marked = _mark_file(backup.occasion)
    return not marked.exists() or marked.read_text() != f"{backup.file.name} {postgres_dumps.write_mark()}"


def _mark_file(occasion: Occasion) -> Path:
    """PostgreSQL records no time of writing, so this file says where it stood at the newest dump of that occasion."""
    return backups.folder() / f".{occasion}.mark"


def _was_written_since(moment: datetime) -> bool:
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
