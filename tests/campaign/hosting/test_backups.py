"""These run on SQLite, whichever database the rest of the suite has."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from campaign.hosting.database import STILL_PREPARING
from tests.campaign.hosting.sites import execute, put_released, room_for
from tests.client import Api
from tests.server import Server, eventually

pytestmark = pytest.mark.slow

# The one token in that database.
TOKEN = "released-fixture"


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
