"""A site behind PgBouncer, where each transaction may run on a different connection to PostgreSQL."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg
import pytest

from campaign.hosting import upgrade_lock
from tests.programs import installed, listening
from tests.server import Server, eventually, free_port

pytestmark = pytest.mark.slow

pytestmark = pytest.mark.skipif(not os.environ.get("TEST_DATABASE_URL"), reason="needs PostgreSQL")
# The smallest pool that the manual allows, with its connections taken in turn.
SETTINGS = """
[databases]
site = {target}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
"""


@contextmanager
def pooler(folder, database_url):
    database, port = urlsplit(database_url), free_port()
    target = f"host={database.hostname} port={database.port or 5432}"
    target += f" dbname={database.path[1:]} user={database.username}"
    if database.password:
        target += f" password={database.password}"
    settings = folder / "pgbouncer.ini"
    settings.write_text(SETTINGS.format(target=target, port=port))
    program = installed("pgbouncer")
    # PgBouncer refuses to run as root.
    user = ["--user", "nobody"] if os.geteuid() == 0 else []
    with listening([program, *user, settings], port, folder / "pgbouncer.log"):
        yield f"postgres://{database.username}@127.0.0.1:{port}/site"


@pytest.fixture(scope="module")
def direct_url(new_database):
    return new_database()["DATABASE_URL"]


@pytest.fixture(scope="module")
def pooled(tmp_path_factory, direct_url):
    """Two machines start together on an empty database, and one of them serves."""
    folder = tmp_path_factory.mktemp("pooler")
    with pooler(folder, direct_url) as url, Server(folder, DATABASE_URL=url) as server:
        with ThreadPoolExecutor(1) as pool:
            adding_sample = pool.submit(server.demo)
            server.start()
            adding_sample.result()
        yield server
    assert "Traceback" not in server.log.read_text()


def test_starting_leaves_no_lock_behind(pooled, direct_url):
    here = "SELECT oid FROM pg_database WHERE datname = current_database()"
    with psycopg.connect(direct_url) as database:
        locks = database.execute(f"SELECT * FROM pg_locks WHERE locktype = 'advisory' AND database = ({here})")
        assert locks.fetchall() == []


def test_a_start_that_must_wait_says_so_and_then_serves(pooled, direct_url):
    with pooled.twin() as second, ThreadPoolExecutor(1) as pool:
        with psycopg.connect(direct_url) as upgrading:
            upgrading.execute("SELECT pg_advisory_xact_lock(%s)", [upgrade_lock.KEY])
            starting = pool.submit(second.start)
            eventually(lambda: second.log.exists() and "Waiting for another Journeyman" in second.log.read_text(), 60)
            assert "Journeyman is at" not in second.log.read_text()
        assert starting.result().http.get("/sign-in").status_code == 200


@pytest.mark.parametrize("name", ["rolls.csv", "party.csv", "ledger.csv"])
def test_downloads_made_together_all_arrive_whole(pooled, name):
    referee = pooled.signed_in(pooled.sample["referee"]["link"])
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(referee.get, [pooled.table.url + name] * 8))
    assert {(reply.status_code, reply.text) for reply in replies} == {(200, replies[0].text)}
    assert len(replies[0].text.splitlines()) > 2


def test_a_campaign_is_exported_and_imported(pooled):
    exported = pooled.table.send("GET", "/export").content
    copy = pooled.api.at(pooled.api.upload("/campaigns/import", exported)["id"])
    assert set(pooled.table.log()) <= set(copy.log())


def test_a_page_hears_of_a_roll(pooled):
    seat = pooled.sample["players"][0]
    with pooled.socket(pooled.signed_in(seat["link"]), pooled.table.url) as socket:
        pooled.table.roll(seat["character"])
        assert socket.recv(10) == "changed"


def test_pg_dump_never_goes_through_the_pooler_but_uses_the_direct_address(pooled, direct_url, tmp_path):
    installed("pg_dump")
    dump = tmp_path / "site.dump"
    assert "Set JOURNEYMAN_BACKUP_DATABASE_URL" in pooled.run("backup", dump, check=False)
    pooled.twin(JOURNEYMAN_BACKUP_DATABASE_URL=direct_url).run("backup", dump)
    assert dump.read_bytes().startswith(b"PGDMP") and pooled.table.log()
