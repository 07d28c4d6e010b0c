"""Replaces an SQLite site with a backup. The site is not touched until a checked copy of the backup lies beside it."""

import os
import shutil
import sqlite3
from contextlib import ExitStack
from pathlib import Path

from django.core.management import CommandError

from campaign import disk
from campaign.hosting import backups, site_lock, sqlite_files

UNCHANGED = "Nothing has been changed."
AS_THEY_WERE = (
    "Links, tokens, passwords and accounts go back to what they were when the backup was made. "
    "Any that were revoked, changed or deleted since then work again, and newer ones do not."
)


def restore(source: Path) -> list[str]:
    """Returns what to tell the operator of the database that was replaced."""
    target = backups.live_file()
    _must_be_restorable(source)
    if target.exists() and source.samefile(target):
        raise CommandError("That is the live database. Name a backup.")
    try:
        with site_lock.alone(), sqlite_files.checked_copy(source, folder=target.parent) as draft:
            if target.exists() and not _is_damaged(target):
                return _replace_sound(target, draft)
            return _replace_remains(target, draft)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Cannot restore into {target.parent}: {disk.cause_of(error)}. {UNCHANGED}") from None


def _must_be_restorable(file: Path) -> None:
    if not os.access(file, os.R_OK) or not file.is_file():
        raise CommandError(f"There is no readable file at {file}.")
    try:
        if sqlite_files.is_damaged(file):
            raise CommandError(f"{file} is damaged, or is not a Journeyman backup. {UNCHANGED}")
        with sqlite_files.opened(file) as database:
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            if not {"django_migrations", "campaign_entry"} <= tables:
                raise CommandError(f"{file} is not a Journeyman backup. {UNCHANGED}")
            backups.refuse_if_newer(database.execute("SELECT app, name FROM django_migrations"), str(file))
    except sqlite3.Error as error:
        raise CommandError(f"Cannot read {file}: {disk.cause_of(error)}. {UNCHANGED}") from None


def _is_damaged(target: Path) -> bool:
    try:
        return sqlite_files.is_damaged(target)
    except sqlite3.Error as error:
        raise CommandError(
            f"Cannot read the site’s database, {target}: {disk.cause_of(error)}. {UNCHANGED} "
            "If you know it to be past saving, move it out of that folder and restore again."
        ) from None


def _replace_sound(target: Path, draft: Path) -> list[str]:
    """The swap is a transaction and not a renaming, which another program that has the file open would not notice."""
    try:
        kept = backups.keep_copy(backups.Occasion.BEFORE_RESTORE)
    except CommandError as error:
        raise CommandError(f"A restore first keeps a copy of the site. {error} {UNCHANGED}") from None
    try:
        sqlite_files.overwrite(target, source=draft)
    except sqlite3.Error as error:
        raise CommandError(
            f"Cannot restore into {target.parent}: {disk.cause_of(error)}. "
            f"The site is as it was, and a copy of it is kept at {kept}"
        ) from None
    return [f"The database that was here is kept at {kept}"]


def _replace_remains(target: Path, draft: Path) -> list[str]:
    """Journals go aside even if their database is gone, as SQLite would apply them to the new one."""
    remains = sqlite_files.with_journals(target)
    if not any(file.exists() for file in remains):
        draft.replace(target)
        return ["There was no database in this data folder. If you meant another, name it with --data."]
    places = sqlite_files.with_journals(backups.new_name("damaged"))
    moves = {old: new for old, new in zip(remains, places, strict=True) if old.exists()}
    with ExitStack() as moves_back:
        for old, new in moves.items():
            shutil.move(old, new)
            moves_back.callback(_move_back, new, old)
        draft.replace(target)
        moves_back.pop_all()
    lead = "The database that was here is damaged." if target in moves else "Only a database’s journals were here."
    return [lead, *(f"Moved {old.name} to {new}" for old, new in moves.items())]


def _move_back(aside: Path, home: Path) -> None:
    try:
        shutil.move(aside, home)
    except OSError as error:
        raise CommandError(
            f"The restore failed, and {home.name} could not be put back: {disk.cause_of(error)}. It is at {aside}"
        ) from None
