"""Sites as SQLite files, for the tests of backups."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.releases import FIRST


def execute(file, statement, *values):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement, values).fetchall()


def put_released(file, name=None):
    """Writes the database of version 1.0. Its one campaign can be given another name."""
    FIRST.put_database(file)
    if name:
        execute(file, "UPDATE campaign_campaign SET name = ?", name)
    return file


def campaign_name(file):
    ((name,),) = execute(file, "SELECT name FROM campaign_campaign")
    return name


@contextmanager
def room_for(size):
    """While it lasts, this process can write no file beyond that size."""
    resource = pytest.importorskip("resource", reason="Windows cannot limit the size of a file")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def copy_to_postgres(file, server):
    import psycopg

    for app in ("campaign", "skills"):
        ((newest,),) = execute(file, "SELECT max(name) FROM django_migrations WHERE app = ?", app)
        server.run("migrate", app, newest)
    with closing(sqlite3.connect(file)) as source, psycopg.connect(server.env["DATABASE_URL"]) as target:
        ours = "SELECT name FROM sqlite_master WHERE type = 'table' AND (name LIKE 'campaign%' OR name LIKE 'skills%')"
        for (table,) in source.execute(ours).fetchall():
            rows = source.execute(f"SELECT * FROM {table}")
            columns = [column[0] for column in rows.description]
            quoted = ", ".join(f'"{column}"' for column in columns)
            with target.cursor().copy(f"COPY {table} ({quoted}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            if "id" in columns:
                target.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), 100000)")
