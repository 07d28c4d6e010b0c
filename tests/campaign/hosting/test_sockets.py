import os
import shlex
import subprocess
import sys
import time

import pytest
from django.db import connection
from websockets.exceptions import ConnectionClosed, InvalidStatus

from skills.discord import sending
from tests.forms import values_of
from tests.server import eventually, submit


def test_a_socket_says_only_changed_and_is_silent_at_a_secret(site):
    seat = site.sample["players"][0]
    player, referee = site.signed_in(seat["link"]), site.signed_in(site.sample["referee"]["link"])
    with site.socket(player, site.table.url) as theirs, site.socket(referee, site.table.url) as ours:
        site.table.roll(seat["character"], visibility="secret")
        assert ours.recv(10) == "changed"
        with pytest.raises(TimeoutError):
            theirs.recv(0.3)
        site.table.roll(seat["character"])
        assert theirs.recv(10) == "changed"


def test_a_socket_checks_origin_and_membership(site):
    player = site.signed_in(site.sample["players"][0]["link"])
    attempts = [(site.client(), site.table.url, None), (player, site.api.start().url, None)]
    for client, table, origin in [*attempts, (player, site.table.url, "http://127.0.0.1:1")]:
        with pytest.raises(InvalidStatus, match="403"):
            site.socket(client, table, origin)


@pytest.mark.parametrize("action", ["remove", "revoke"])
def test_a_socket_ends_with_its_seat(site, action):
    table, referee = site.api.start(), site.signed_in(site.sample["referee"]["link"])
    page = submit(referee, f"{table.url}people/new", name="Ann", way="link").text
    player = site.signed_in(page.split('id="secret" value="')[1].split('"')[0])
    seat = referee.get(f"{table.url}people/").text.split("?as=")[1].split('"')[0]
    with site.socket(player, table.url) as socket:
        path = f"{table.url}people/{seat}/{action}"
        referee.post(path, data=values_of(referee.get(path).text))
        with pytest.raises(ConnectionClosed, match="4403"):
            socket.recv(10)


@pytest.mark.skipif("TEST_DATABASE_RESTART" not in os.environ, reason="needs a PostgreSQL that it may restart")
def test_the_watcher_recovers_after_the_database_restarts(site):
    seat = site.sample["players"][0]
    with site.socket(site.signed_in(seat["link"]), site.table.url) as socket:
        subprocess.run(shlex.split(os.environ["TEST_DATABASE_RESTART"]), check=True, stdout=subprocess.DEVNULL)
        connection.close()
        eventually(lambda: site.http.get("/healthz").status_code == 200)
        site.table.roll(seat["character"])
        assert socket.recv(20) == "changed"
    # Long enough for the chores to meet their dead connections too.
    time.sleep(sending.IDLE_SECONDS + 1)
    assert "Traceback" not in site.log.read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
def test_sigterm_ends_the_server_with_sockets_open_and_its_log_holds_no_key(site):
    with site.twin() as server:
        link = site.sample["players"][0]["link"]
        with server.start().socket(server.signed_in(link), site.table.url) as socket:
            assert server.client().post(link).status_code == 403
            server.stop()
            with pytest.raises(ConnectionClosed, match="1012"):
                socket.recv(10)
        log = server.log.read_text()
        assert "/join/…" in log and link not in log
