"""These run on SQLite, whichever database the rest of the suite has."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from campaign.hosting import restoring
from campaign.hosting.database import STILL_PREPARING
from tests.campaign.hosting.sites import execute, put_released, room_for
from tests.client import Api
from tests.server import Server, eventually

pytestmark = pytest.mark.slow

# The one token in that database.
TOKEN = "released-fixture"
# Ends its process with no chance to tidy up, as `kill -9` does, when the migration that it is given has just run.
DIE_IN_UPGRADE = """
import os, sys
from django.db.migrations.recorder import MigrationRecorder
from campaign.config.cli import main

last, record = sys.argv.pop(), MigrationRecorder.record_applied
MigrationRecorder.record_applied = lambda self, app, name: os._exit(9) if last in name else record(self, app, name)
main()
"""


@pytest.fixture
def released(tmp_path):
    server = Server(tmp_path)
    server.database = put_released(server.data / "journeyman.sqlite3")
    with server:
        yield server


def test_a_released_database_opens_and_a_live_backup_of_it_restores_with_sign_ins(released, tmp_path):
    api, backup = Api(released.start().http, TOKEN), tmp_path / "backup.sqlite3"
    table = api.at(api.get("/campaigns")[0]["id"])
    hob = next(sheet for sheet in table.get("/characters") if sheet["name"] == "Hob")
    assert hob["course"]["days_done"] == 18 and "Bell-ringer" in str(table.log())
    browser, first = released.signed_in(f"/join/{TOKEN}"), table.roll(hob["id"])
    with ThreadPoolExecutor() as pool:
        copying = pool.submit(released.run, "backup", backup)
        while not copying.done():
            table.roll(hob["id"])
    copying.result()
    eventually(lambda: list(released.data.glob("backups/*-daily.sqlite3")))

    with Server(tmp_path / "elsewhere") as other:
        other.run("restore", backup)
        copy = Api(other.start().http, TOKEN, table.path)
        assert copy.get(f"/rolls/{first['id']}") == first
        assert browser.get(other.url + table.url).status_code == 200
        logged = (other.log.read_text() + released.log.read_text()).splitlines()
        # On a busy machine, an upgrade takes long enough for the server to remark on it.
        assert [line for line in logged if "WARNING" in line and STILL_PREPARING not in line] == []


def test_restore_checks_the_file_first_and_keeps_what_it_replaces(released, tmp_path):
    whole = released.database.read_bytes()
    (cut := tmp_path / "cut").write_bytes(whole[: len(whole) // 2])
    assert "damaged" in released.run("restore", cut, check=False)
    assert released.database.read_bytes() == whole
    (backup := tmp_path / "backup").write_bytes(whole)
    execute(released.database, "UPDATE campaign_campaign SET name = 'Newer'")
    released.run("restore", backup)
    (kept,) = (released.data / "backups").iterdir()
    names = [execute(file, "SELECT name FROM campaign_campaign") for file in (kept, released.database)]
    assert names == [[("Newer",)], [("The Drowned Abbey",)]]


def test_with_no_room_the_commands_refuse_in_words_and_leave_the_site(released, tmp_path):
    good = put_released(tmp_path / "good.sqlite3", name="Restored")
    released.env["PYTHONDONTWRITEBYTECODE"] = "1"
    for arguments in (("restore", good), ("serve", "--port", str(released.port))):
        with room_for(4_096):
            message = released.run(*arguments, check=False)
        assert "the disk is full" in message and "Traceback" not in message and "damaged" not in message
        assert execute(released.database, "SELECT name FROM campaign_campaign") == [("The Drowned Abbey",)]
    assert not list(released.data.glob("backups/*"))


def test_an_upgrade_backs_up_first(released):
    execute(released.database, "DELETE FROM django_migrations WHERE app = 'sessions'")
    execute(released.database, "DROP TABLE django_session")
    released.run("demo")
    (kept,) = (released.data / "backups").iterdir()
    tables = "SELECT count(*) FROM sqlite_master WHERE name = 'django_session'"
    assert [execute(file, tables) for file in (kept, released.database)] == [[(0,)], [(1,)]]


def test_an_upgrade_that_is_killed_changes_nothing_and_the_next_makes_one_true_backup(released):
    def everything(file):
        return execute(file, "SELECT sql FROM sqlite_master") + execute(file, "SELECT * FROM django_migrations")

    before = everything(released.database)
    for migration in ("account_ids", "webhook_health"):
        command = [sys.executable, "-c", DIE_IN_UPGRADE, "demo", migration]
        assert subprocess.run(command, env=released.env, check=False).returncode == 9
        assert everything(released.database) == before
    released.run("demo")
    (kept,) = (released.data / "backups").iterdir()
    assert everything(kept) == before != everything(released.database)


@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_backup_holds_the_evening_once_the_server_has_stopped(released, workers):
    api = Api(released.start("--workers", workers).http, TOKEN)
    eventually(lambda: list(released.data.glob("backups/*-daily.sqlite3")))
    api.at(api.get("/campaigns")[0]["id"]).add("Latecomer")
    released.stop()
    newest = max(released.data.glob("backups/*-on-stopping.sqlite3"))
    assert ("Latecomer",) in execute(newest, "SELECT name FROM skills_character")
    assert len(list(released.data.glob("backups/*-daily.sqlite3"))) == 1


def test_a_restore_is_refused_while_the_server_runs_and_works_once_it_is_killed(released, tmp_path):
    good = put_released(tmp_path / "good.sqlite3", name="Restored")
    released.start()
    assert "The server is running" in released.run("restore", good, check=False)
    with released.database.open("r+b") as file:
        file.write(b"damage" * 100)
    assert "The server is running" in released.run("restore", good, check=False)
    released.kill()
    assert restoring.AS_THEY_WERE in released.run("restore", good)
    assert execute(released.database, "SELECT name FROM campaign_campaign") == [("Restored",)]


def test_the_data_option_chooses_the_folder_and_each_command_says_which_it_used(released, tmp_path):
    good = put_released(tmp_path / "good.sqlite3", name="Restored")
    terminal = Server(tmp_path / "another terminal")
    assert f"into {released.database}" in terminal.run("--data", released.data, "restore", good)
    assert not terminal.data.exists()
    assert f"Using the data folder {terminal.data}" in terminal.run("backup", tmp_path / "copy", check=False)
    assert "--data" in terminal.run("backup", tmp_path / "copy", "--data", "", check=False)


def test_removing_the_samples_backs_them_up_first(released):
    released.demo().run("demo", "--remove")
    (kept,) = released.data.glob("backups/*-before-removing-samples.sqlite3")
    sample = ("SELECT count(*) FROM campaign_campaign WHERE uid = ?", released.sample["campaign"])
    assert [execute(file, *sample) for file in (kept, released.database)] == [[(1,)], [(0,)]]


def test_a_database_from_a_newer_version_is_refused_untouched(released):
    execute(
        released.database,
        "INSERT INTO django_migrations (app, name, applied) VALUES ('skills', '9999_next', '2030-01-01')",
    )
    execute(released.database, "PRAGMA journal_mode=WAL")
    before = released.database.read_bytes()
    assert "newer version" in released.run("serve", "--port", str(released.port), check=False)
    assert released.database.read_bytes() == before


def test_a_server_whose_database_has_gone_says_so_and_names_the_newest_backup(released):
    backup = put_released(released.data / "backups" / "20260301-120000-000000-daily.sqlite3")
    released.database.unlink()
    printed = released.start().log.read_text()
    assert "This site is empty" in printed and str(backup) in printed
