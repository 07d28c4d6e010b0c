"""Backs a PostgreSQL site up, with PostgreSQL's own programs."""

import os
import shutil
import subprocess
from pathlib import Path

from django.conf import settings
from django.db import connection

from campaign.hosting import sqlite_files

NOT_INSTALLED = "PostgreSQL’s pg_dump and pg_restore are not on this server’s PATH. Install its client programs."
BEHIND_POOLER = (
    "DATABASE_URL leads through a pooler, whose connections pg_dump could spoil. "
    "Set JOURNEYMAN_BACKUP_DATABASE_URL to the database’s own address."
)
# Django gives these to its driver among the connection's parameters, and PostgreSQL's programs do not know them.
DRIVER_OPTIONS = ("context", "cursor_factory", "prepare_threshold")


def obstacle() -> str:
    """Why no dump can be made, if none can."""
    if not (shutil.which("pg_dump") and shutil.which("pg_restore")):
        return NOT_INSTALLED
    if not settings.BACKUP_DATABASE_URL and _is_behind_pooler():
        return BEHIND_POOLER
    return ""


def _is_behind_pooler() -> bool:
    """pg_dump empties its session's search path, and a pooler would hand that session on to the site.

    A pooler gives itself away by greeting each client with a process id of its own invention.
    """
    return _ask("SELECT pg_backend_pid()") != str(connection.connection.info.backend_pid)


def dump(target: Path) -> None:
    """Raises an OSError with the program's own complaint, and then leaves `target` as it was."""
    # The driver is installed only on a PostgreSQL site.
    from psycopg.conninfo import conninfo_to_dict, make_conninfo

    own = {name: value for name, value in connection.get_connection_params().items() if name not in DRIVER_OPTIONS}
    parameters = conninfo_to_dict(settings.BACKUP_DATABASE_URL) or own
    # Other users of the machine can read a program's arguments, but not its environment.
    password = parameters.pop("password", None)
    environment = os.environ | ({"PGPASSWORD": str(password)} if password else {})
    options = ["--format=custom", "--no-password", f"--lock-wait-timeout={sqlite_files.WAIT_SECONDS}s"]
    with sqlite_files.draft_in(target.parent) as draft:
        _run(["pg_dump", *options, f"--file={draft}", f"--dbname={make_conninfo('', **parameters)}"], environment)
        # Reading the dump through is its check.
        _run(["pg_restore", f"--file={os.devnull}", str(draft)], environment)
        draft.replace(target)


def _run(command: list[str], environment: dict[str, str]) -> None:
    done = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        complaint = " ".join(done.stderr.split()).rstrip(".")
        raise OSError(complaint or f"{command[0]} ended with status {done.returncode}")


def write_mark() -> str:
    """This changes with every write to any database on the server, and reading leaves it as it is."""
    return _ask("SELECT pg_current_snapshot()")


def _ask(query: str) -> str:
    with connection.cursor() as cursor:
        cursor.execute(query)
        return str(cursor.fetchone()[0])
