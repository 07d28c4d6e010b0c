"""With the disk full, a write is refused in words and reading goes on."""

import errno
import sqlite3
from contextlib import closing, contextmanager

import psutil
import pytest
from django.db import OperationalError, connection
from django.test import Client

from campaign import disk
from tests.conftest import PASSWORD
from tests.server import Server, submit

FULL = "the server’s disk is full"


def sqlite_s_own_error():
    with closing(sqlite3.connect(":memory:")) as database, pytest.raises(sqlite3.Error) as raised:
        database.executescript("PRAGMA max_page_count=1; CREATE TABLE anything (at_all)")
    return raised.value


@contextmanager
def no_room_for(*statements):
    def refuse(execute, sql, *rest):
        if sql.startswith(statements):
            raise OperationalError from sqlite_s_own_error()
        return execute(sql, *rest)

    with connection.execute_wrapper(refuse):
        yield


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="only Linux can limit a running process")
def test_a_server_that_runs_out_of_room_refuses_writes_serves_reads_and_recovers(tmp_path, sample_folder):
    with Server(tmp_path) as server:
        table, seat = server.copy_demo(sample_folder).start().table, server.sample["players"][0]
        referee, player = server.signed_in(server.sample["referee"]["link"]), server.signed_in(seat["link"])
        # This leaves the player a change to catch up with, which their next look would record.
        table.post(f"/characters/{seat['character']}/gold", amount=7)
        before = table.log()
        process = psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, ((server.data / "journeyman.sqlite3-wal").stat().st_size, usual[1]))

        refusals = [
            table.send("POST", "/rolls", key="k", json={"character": seat["character"], "skill": "Hide"}),
            table.send("POST", "/time", json={"days": 1}),
            submit(referee, f"{table.url}characters/{seat['character']}/gold", amount=5),
            submit(server.client(), seat["link"]),
        ]
        assert [reply.status_code for reply in refusals] == [507] * 4
        assert FULL in refusals[0].json()["detail"] and FULL in refusals[-1].text
        for path in ("", "log", "skills", "calendar/", "ledger", "rolls.csv"):
            assert [reader.get(table.url + path).status_code for reader in (referee, player)] == [200, 200]
        assert table.log() == before and table.get("/export")

        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        table.roll(seat["character"], "Hide")
        assert len(table.log()) == len(before) + 1
        assert "ERROR" in server.log.read_text() and "Traceback" not in server.log.read_text()


def test_a_change_that_was_saved_is_not_called_refused_for_want_of_a_receipt(owner):
    with no_room_for('INSERT INTO "campaign_receipt"'):
        reply = owner.browser.post("/account/tokens/new", {"name": "Bot"}, headers={"Idempotency-Key": "k"})
    assert reply.status_code == 200 and owner.user.tokens.filter(name="Bot").exists()


def test_a_sign_in_whose_session_cannot_be_saved_blames_the_disk(owner):
    with no_room_for('UPDATE "django_session"'):
        reply = Client(headers={"host": "localhost"}).post("/sign-in", {"name": "Owner", "password": PASSWORD})
    assert reply.status_code == 507 and FULL in reply.text


def test_only_a_want_of_room_counts_as_a_full_disk():
    assert disk.is_full(OSError(errno.ENOSPC, "")) and disk.is_full(sqlite_s_own_error())
    assert not disk.is_full(OSError(errno.EACCES, "")) and not disk.is_full(OperationalError("no such table"))
    with pytest.raises(PermissionError), disk.skipped_if_full():
        raise PermissionError


def test_postgresql_s_full_disk_is_known(db):
    if connection.vendor != "postgresql":
        pytest.skip("this needs PostgreSQL")
    with pytest.raises(OperationalError) as raised, connection.cursor() as cursor:
        cursor.execute("DO $$ BEGIN RAISE disk_full; END $$")
    assert disk.is_full(raised.value)
