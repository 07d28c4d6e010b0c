"""A site on PostgreSQL backs itself up with the real pg_dump."""

import os
import subprocess

import pytest

from campaign.hosting import backups, daily_backups, postgres_dumps
from tests.client import Api
from tests.programs import installed
from tests.server import Server, eventually

pytestmark = pytest.mark.skipif(not os.environ.get("TEST_DATABASE_URL"), reason="needs PostgreSQL")
PAGE = "/site/backups"


@pytest.fixture(autouse=True)
def data(tmp_path, settings, monkeypatch):
    installed("pg_dump")
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(daily_backups, "_last_failure", None)


@pytest.mark.slow
def test_the_dump_that_is_made_on_stopping_holds_the_evening_and_restores(sample_server, new_database, tmp_path):
    with sample_server() as server:
        server.start()
        eventually(lambda: list(server.data.glob("backups/*-daily.dump")))
        roll = server.table.roll(server.sample["players"][0]["character"])
    (dump,) = server.data.glob("backups/*-on-stopping.dump")
    with Server(tmp_path / "elsewhere", **new_database()) as other:
        assert "pg_restore" in other.run("restore", dump, check=False)
        options = ["--no-owner", "--single-transaction", f"--dbname={other.env['DATABASE_URL']}"]
        subprocess.run(["pg_restore", *options, dump], check=True)
        copy = Api(other.start().http, server.sample["referee"]["token"], server.table.path)
        assert copy.get(f"/rolls/{roll['id']}") == roll


def test_the_owner_backs_up_now_and_downloads_a_private_dump(owner):
    owner.browser.post(f"{PAGE}/new")
    (made,) = backups.kept()
    page = owner.browser.get(PAGE).text
    assert f"{PAGE}/{made.file.name}" in page and "pg_restore" in page
    assert owner.browser.get(f"{PAGE}/{made.file.name}").getvalue().startswith(b"PGDMP")
    assert made.file.stat().st_mode & 0o077 == 0


def test_no_dump_is_made_on_stopping_unless_something_has_been_written(owner, monkeypatch):
    # Other tests write to the same PostgreSQL server, and that would move the real mark.
    monkeypatch.setattr(postgres_dumps, "write_mark", lambda: "before")
    daily_backups.chore()
    daily_backups.on_stopping()
    assert len(backups.kept()) == 1
    monkeypatch.setattr(postgres_dumps, "write_mark", lambda: "after")
    daily_backups.on_stopping()
    assert len(backups.kept()) == 2


def test_the_owner_reads_why_pg_dump_failed(owner, settings):
    settings.BACKUP_DATABASE_URL = os.environ["TEST_DATABASE_URL"].rpartition("/")[0] + "/no_such_database"
    daily_backups.chore()
    page = owner.browser.get(PAGE).text
    assert "The last backup failed" in page and "no_such_database" in page
    assert not list(backups.folder().iterdir())


def test_without_pg_dump_the_page_says_that_there_are_no_backups(owner, monkeypatch):
    monkeypatch.setenv("PATH", "")
    daily_backups.chore()
    page = owner.browser.get(PAGE).text
    assert "makes no backups" in page and "Install its client programs" in page and "Back up now" not in page
    assert owner.browser.post(f"{PAGE}/new").status_code == 422 and not backups.kept()
