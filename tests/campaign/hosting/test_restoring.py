"""A restore does its whole job or leaves the site as it was. These run on SQLite, whatever the suite runs on."""

import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from django.core.management import CommandError

from campaign.hosting import backups, restoring, site_lock, sqlite_files
from tests.campaign.hosting.sites import campaign_name, execute, put_released, room_for

GARBAGE = b"no longer a database " * 500


@pytest.fixture
def good(tmp_path):
    return put_released(tmp_path / "good.sqlite3", name="Restored")


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("room", [0.01, 0.5])
@pytest.mark.parametrize("site", ["sound", "damaged", "absent"])
def test_with_no_room_a_restore_is_refused_in_words_and_changes_nothing(live, good, site, room):
    if site == "damaged":
        live.write_bytes(GARBAGE)
    if site == "absent":
        live.unlink()
    before = contents(live.parent)
    size = int(room * good.stat().st_size)
    with pytest.raises(CommandError, match=r"disk is full.*Nothing has been changed"), room_for(size):
        restoring.restore(good)
    assert contents(live.parent) == before


def test_with_no_room_to_keep_the_old_site_it_is_not_replaced(live, good):
    execute(live, "CREATE TABLE ballast AS SELECT zeroblob(2000000)")
    with pytest.raises(CommandError, match=r"first keeps a copy.*disk is full"), room_for(1_500_000):
        restoring.restore(good)
    assert campaign_name(live) == "Live" and not backups.kept()


def test_running_out_of_room_in_the_swap_itself_leaves_the_old_site(live, good):
    # Each copy fits, but not the write-ahead log, which holds every page and a header for each.
    room = max(file.stat().st_size for file in (live, good))
    with pytest.raises(CommandError, match=r"disk is full.*The site is as it was") as refusal, room_for(room):
        restoring.restore(good)
    assert campaign_name(live) == "Live" and not sqlite_files.is_damaged(live)
    assert str(backups.kept()[0].file) in str(refusal.value)


@pytest.mark.parametrize("locked", ["site", "backup"])
def test_a_file_that_cannot_be_read_is_not_called_damaged(live, good, locked, monkeypatch):
    monkeypatch.setattr(sqlite_files, "WAIT_SECONDS", 0)
    with closing(sqlite3.connect(live if locked == "site" else good)) as other:
        other.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE")
        with pytest.raises(CommandError, match=r"Cannot read .*: database is locked"):
            restoring.restore(good)
    assert campaign_name(live) == "Live" and not backups.folder().exists()


def test_a_damaged_database_is_moved_aside_and_its_place_is_told(live, good):
    live.write_bytes(GARBAGE)
    told = restoring.restore(good)
    (aside,) = backups.folder().glob("*-damaged.sqlite3")
    assert f"Moved journeyman.sqlite3 to {aside}" in told and aside.read_bytes() == GARBAGE
    assert campaign_name(live) == "Restored"


def test_what_was_moved_aside_comes_back_if_the_swap_fails(live, good, monkeypatch):
    def refuse(file, target):
        raise PermissionError(13, "Permission denied")

    live.write_bytes(GARBAGE)
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(CommandError, match="Permission denied"):
        restoring.restore(good)
    assert live.read_bytes() == GARBAGE and not list(backups.folder().iterdir())


def test_the_journal_of_a_lost_database_is_not_applied_to_the_restored_one(live, good):
    log = Path(f"{live}-wal")
    with closing(sqlite3.connect(live, isolation_level=None)) as database:
        database.execute("UPDATE campaign_campaign SET name = 'Lost'")
        left_behind = log.read_bytes()
    live.unlink()
    log.write_bytes(left_behind)
    assert f"Moved {log.name} to " in str(restoring.restore(good))
    assert campaign_name(live) == "Restored"


def test_nothing_opens_the_site_during_a_restore(live, monkeypatch):
    monkeypatch.setattr(sqlite_files, "WAIT_SECONDS", 0)
    with site_lock.alone(), pytest.raises(CommandError, match="being restored"):
        site_lock.share_until_exit.__wrapped__()


def test_another_program_that_has_the_file_open_reads_the_restored_site(live, good):
    with closing(sqlite3.connect(live)) as server:
        assert server.execute("SELECT name FROM campaign_campaign").fetchall() == [("Live",)]
        restoring.restore(good)
        assert server.execute("SELECT name FROM campaign_campaign").fetchall() == [("Restored",)]


@pytest.mark.parametrize("name", [r"\\nas\games\site.sqlite3", r"C:\Jo’s 100% #1\site.sqlite3"])
def test_a_windows_path_reaches_sqlite_as_it_is_written(tmp_path, monkeypatch, name):
    # Here the whole path is the name of one file, which only that exact text will open.
    monkeypatch.chdir(tmp_path)
    put_released(tmp_path / name)
    assert not sqlite_files.is_damaged(PureWindowsPath(name))
