import errno
import sqlite3
from contextlib import closing

import pytest
from django.db import OperationalError, connection

from campaign.hosting import chores


@pytest.fixture
def logged(db, caplog, monkeypatch):
    """Runs a chore that fails, and gives the level of what was logged and whether it has a traceback."""
    monkeypatch.setattr(chores, "close_old_connections", lambda: None)

    def attempt(chore):
        assert not chores.attempt(chore)
        (record,) = caplog.records
        assert chore.__name__ in record.message
        return record.levelname, bool(record.exc_info)

    return attempt


def test_a_fault_in_the_code_is_an_error_with_its_traceback(logged):
    assert logged(lambda: 1 / 0) == ("ERROR", True)


def test_so_is_a_query_that_can_never_work(logged):
    assert logged(lambda: connection.cursor().execute("SELECT * FROM no_such_table")) == ("ERROR", True)


def test_a_full_disk_is_an_error_in_words(logged):
    def write():
        raise OSError(errno.ENOSPC, "No space left on device")

    assert logged(write) == ("ERROR", False)


def test_a_busy_database_is_only_a_warning(logged, tmp_path):
    def write():
        file = tmp_path / "busy.sqlite3"
        with closing(sqlite3.connect(file)) as first, closing(sqlite3.connect(file, timeout=0)) as second:
            first.execute("BEGIN IMMEDIATE")
            try:
                second.execute("BEGIN IMMEDIATE")
            except sqlite3.Error as error:
                raise OperationalError(*error.args) from error

    assert logged(write) == ("WARNING", False)
