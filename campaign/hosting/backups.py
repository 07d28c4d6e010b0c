"""Backups of an SQLite site, and the folder in which the site keeps its own."""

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
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from campaign import disk
from campaign.hosting import sqlite_files

TIME_IN_NAME = "%Y%m%d-%H%M%S-%f"
KEPT_NAME = re.compile(r"(?P<made>\d{8}-\d{6}-\d{6})-(?P<occasion>[a-z-]+)\.sqlite3")


class Occasion(StrEnum):
    DAILY = "daily"
    ON_REQUEST = "on-request"
    BEFORE_UPGRADE = "before-upgrade"
    BEFORE_RESTORE = "before-restore"

    @property
    def label(self) -> str:
        return self.value.replace("-", " ")


@dataclass(frozen=True)
class Backup:
    file: Path
    made: datetime
    occasion: Occasion
    size: int


def are_possible() -> bool:
    return connection.vendor == "sqlite"


def live_file() -> Path:
    if not are_possible():
        raise CommandError("This site runs on PostgreSQL. Back it up with pg_dump, and restore it with pg_restore.")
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
    source = live_file()
    if not source.exists():
        raise CommandError(f"There is no database at {source}. Is JOURNEYMAN_DATA set as it is for the server?")
    if target.resolve() in sqlite_files.with_journals(source.resolve()):
        raise CommandError("That is the live database. Name another file.")
    try:
        with sqlite_files.checked_copy(source, folder=target.parent) as draft:
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Cannot back up to {target}: {disk.cause_of(error)}.") from None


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
    return folder() / f"{timezone.now():{TIME_IN_NAME}}-{occasion}.sqlite3"


def kept() -> list[Backup]:
    """The site's own backups, newest first. A damaged database, or a file that someone put there, is not one."""
    found = []
    for file in sorted(folder().glob("*.sqlite3"), reverse=True):
        name = KEPT_NAME.fullmatch(file.name)
        if not name:
            continue
        # The name may only look like ours, and another process may be pruning the folder.
        with suppress(ValueError, FileNotFoundError):
            made = datetime.strptime(name["made"], TIME_IN_NAME).replace(tzinfo=UTC)
            found.append(Backup(file, made, Occasion(name["occasion"]), file.stat().st_size))
    return found
