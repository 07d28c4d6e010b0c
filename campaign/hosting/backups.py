"""Backups of the site, and the folder in which the site keeps its own."""

import re
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from campaign import disk
from campaign.hosting import postgres_dumps, sqlite_files

TIME_IN_NAME = "%Y%m%d-%H%M%S-%f"
KEPT_NAME = re.compile(r"(?P<made>\d{8}-\d{6}-\d{6})-(?P<occasion>[a-z-]+)")


class Occasion(StrEnum):
    DAILY = "daily"
    HOURLY = "hourly"
    ON_STOPPING = "on-stopping"
    ON_REQUEST = "on-request"
    BEFORE_UPGRADE = "before-upgrade"
    BEFORE_RESTORE = "before-restore"
    BEFORE_REMOVING_SAMPLES = "before-removing-samples"

    @property
    def label(self) -> str:
        return self.value.replace("-", " ")


@dataclass(frozen=True)
class Backup:
    file: Path
    made: datetime
    occasion: Occasion
    size: int


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def obstacle() -> str:
    """Why this site cannot be backed up, if it cannot."""
    return "" if is_sqlite() else postgres_dumps.obstacle()


def _suffix() -> str:
    return ".sqlite3" if is_sqlite() else ".dump"


def live_file() -> Path:
    if not is_sqlite():
        raise CommandError("This site runs on PostgreSQL. Load its backup into an empty database with pg_restore.")
    return Path(connection.settings_dict["NAME"])


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def refuse_if_newer(applied: Iterable[tuple[str, str]], what: str) -> None:
    known = MigrationLoader(None).disk_migrations
    unknown = sorted(set(applied) - set(known))
    if unknown:
        raise CommandError(
            f"{what} comes from a newer version of Journeyman (it has migration {'.'.join(unknown[0])}), "
            "and nothing has been changed. Upgrade Journeyman to open it."
        )


def back_up(target: Path) -> None:
    """The copy appears whole or not at all, so a failure leaves an earlier backup of that name as it was."""
    try:
        reason = obstacle()
        if reason:
            raise CommandError(reason)
        if is_sqlite():
            _copy_live_file(target)
        else:
            postgres_dumps.dump(target)
    except (OSError, sqlite3.Error, DatabaseError) as error:
        raise CommandError(f"Cannot back up to {target}: {disk.cause_of(error)}.") from None


def _copy_live_file(target: Path) -> None:
    source = live_file()
    if not source.exists():
        raise CommandError(f"There is no database at {source}. Name the server’s data folder with --data.")
    if target.resolve() in sqlite_files.with_journals(source.resolve()):
        raise CommandError("That is the live database. Name another file.")
    with sqlite_files.checked_copy(source, folder=target.parent) as draft:
        draft.replace(target)


def keep_copy(occasion: Occasion) -> Path:
    file = new_name(occasion)
    back_up(file)
    return file


def new_name(occasion: str) -> Path:
    """Where in the backups folder to put a file that is made now."""
    try:
        folder().mkdir(exist_ok=True)
    except OSError as error:
        raise CommandError(f"Cannot make the folder {folder()}: {disk.cause_of(error)}.") from None
    return folder() / f"{timezone.now():{TIME_IN_NAME}}-{occasion}{_suffix()}"


def kept() -> list[Backup]:
    """The site's own backups, newest first. A damaged database, or a file that someone put there, is not one."""
    found = []
    for file in sorted(folder().glob(f"*{_suffix()}"), reverse=True):
        name = KEPT_NAME.fullmatch(file.stem)
        if not name:
            continue
        # The name may only look like ours, and another process may be pruning the folder.
        with suppress(ValueError, FileNotFoundError):
            made = datetime.strptime(name["made"], TIME_IN_NAME).replace(tzinfo=UTC)
            found.append(Backup(file, made, Occasion(name["occasion"]), file.stat().st_size))
    return found
