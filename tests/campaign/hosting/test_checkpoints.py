"""No checkpoint runs beside a write, which is what SQLite's WAL-reset bug needs."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

from campaign.hosting import checkpoints, sqlite_files

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="needs the settings for SQLite")


@pytest.fixture
def server(live, settings):
    """A connection made as the server's are, which has written well past the point at which SQLite would checkpoint."""
    with closing(sqlite3.connect(live, isolation_level=None)) as database:
        database.executescript(settings.DATABASES["default"]["OPTIONS"]["init_command"])
        database.execute("CREATE TABLE ballast AS SELECT zeroblob(?)", [2 * settings.WRITE_AHEAD_LOG_BYTES])
        yield database


def test_only_the_chore_checkpoints_and_the_log_then_shrinks(live, server, settings):
    usual = settings.WRITE_AHEAD_LOG_BYTES
    assert live.stat().st_size < usual
    checkpoints.chore()
    assert live.stat().st_size > 2 * usual
    server.execute("UPDATE campaign_campaign SET name = 'Later'")
    assert Path(f"{live}-wal").stat().st_size <= usual


def test_a_checkpoint_does_not_begin_while_anyone_is_writing(live, server, monkeypatch):
    monkeypatch.setattr(sqlite_files, "WAIT_SECONDS", 0)
    before = live.stat().st_size
    server.execute("BEGIN IMMEDIATE")
    with pytest.raises(sqlite3.OperationalError, match="locked"):
        checkpoints.chore()
    assert live.stat().st_size == before
