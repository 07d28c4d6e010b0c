"""Copies of an SQLite database, made through SQLite itself so that they are whole while the site runs."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

WAIT_SECONDS = 20


def live_file() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError("This site runs on PostgreSQL. Back it up with pg_dump, and restore it with pg_restore.")
    return Path(connection.settings_dict["NAME"])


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
    if target.resolve() in _with_journals(source.resolve()):
        raise CommandError("That is the live database. Name another file.")
    try:
        with TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.touch(mode=0o600)
            _copy(source, draft, journal="DELETE")
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Cannot back up to {target}: {getattr(error, 'strerror', error)}.") from None


def keep_copy(occasion: str) -> Path:
    kept = _kept_name(occasion)
    back_up(kept)
    return kept


def restore(source: Path) -> Path | None:
    """Returns where the database that was replaced is kept, if there was one."""
    target = live_file()
    kept = None
    _must_be_restorable(source)
    if target.exists() and source.samefile(target):
        raise CommandError("That is the live database. Name a backup.")
    if target.exists() and _is_sound(target):
        kept = keep_copy("before-restore")
    elif target.exists():
        kept = _kept_name("damaged")
        for old, new in zip(_with_journals(target), _with_journals(kept), strict=True):
            if old.exists():
                old.replace(new)
    _copy(source, target, journal="WAL")
    return kept


def _must_be_restorable(file: Path) -> None:
    if not os.access(file, os.R_OK) or not file.is_file():
        raise CommandError(f"There is no readable file at {file}.")
    if not _is_sound(file):
        raise CommandError(f"{file} is damaged, or is not a Journeyman backup. Nothing has been changed.")
    with closing(_open_read_only(file)) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        if not {"django_migrations", "campaign_entry"} <= tables:
            raise CommandError(f"{file} is not a Journeyman backup. Nothing has been changed.")
        refuse_if_newer(database.execute("SELECT app, name FROM django_migrations"), str(file))


def _is_sound(file: Path) -> bool:
    try:
        with closing(_open_read_only(file)) as database:
            return bool(database.execute("PRAGMA integrity_check").fetchone() == ("ok",))
    except sqlite3.DatabaseError:
        return False


def _open_read_only(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True, timeout=WAIT_SECONDS)


def _copy(source: Path, target: Path, journal: str) -> None:
    with closing(_open_read_only(source)) as reading, closing(sqlite3.connect(target, timeout=WAIT_SECONDS)) as written:
        reading.backup(written)
        written.execute(f"PRAGMA journal_mode={journal}")


def _with_journals(file: Path) -> list[Path]:
    return [file.with_name(file.name + suffix) for suffix in ("", "-wal", "-shm")]


def _kept_name(occasion: str) -> Path:
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{timezone.now():%Y%m%d-%H%M%S-%f}-{occasion}.sqlite3"
