import os
import re
import signal
import socket
from types import SimpleNamespace

import pytest
from django.core.management import CommandError
from django.db import connection

from campaign.hosting import database, network, static_files
from campaign.management.commands.serve import Command
from tests.campaign.hosting.sites import room_for
from tests.conftest import PASSWORD
from tests.server import Server, eventually, submit


def test_a_port_in_use_says_what_to_set(site):
    assert "--port" in site.run("serve", "--port", str(site.port), check=False)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("JOURNEYMAN_DATA", f"{__file__}/data"),
        ("JOURNEYMAN_URL", "example.org/skills"),
        ("DATABASE_URL", "mysql://x/y"),
        ("JOURNEYMAN_BACKUP_DATABASE_URL", "journeyman"),
    ],
)
def test_a_bad_setting_is_named_without_a_traceback(tmp_path, name, value):
    message = Server(tmp_path, **{name: value}).run("serve", check=False)
    assert name in message and "Traceback" not in message


def test_an_https_address_is_enough_to_pass_the_deployment_checks(tmp_path):
    server = Server(tmp_path, JOURNEYMAN_URL="https://skills.example.org")
    assert "no issues" in server.run("check", "--deploy", "--fail-level", "WARNING")


def test_static_files_are_hashed_compressed_and_cached_for_good(site):
    page = site.http.get("/sign-in")
    style = site.http.get(re.search(r"/static/css/base\.\w+\.css", page.text)[0])
    assert "immutable" in style.headers["Cache-Control"] and style.headers["Content-Encoding"] == "gzip"
    assert page.headers["Referrer-Policy"] == "same-origin"


@pytest.mark.slow
def test_on_a_home_network_the_address_is_printed_as_a_code_and_links_use_it(site):
    # Windows would write the log in this code page, which has no blocks.
    with site.twin(PYTHONIOENCODING="cp1252") as server:
        printed = server.start("--lan", "--host", "127.0.0.1", "--workers", "2").log.read_text("utf-8")
        assert f"Journeyman is at {server.url}" in printed and "█" in printed
        referee = server.signed_in(site.sample["referee"]["link"])
        referee.headers["Host"] = "localhost"
        page = submit(referee, f"{site.api.start().url}people/new", name="Ann", way="link")
        assert f'value="{server.url}/join/' in page.text


@pytest.mark.slow
def test_a_proxy_s_headers_are_believed_only_when_it_is_named(site):
    def eighth_failure(server):
        for number in range(8):
            client = server.client()
            client.headers["X-Forwarded-For"] = f"192.0.2.{number}"
            reply = submit(client, "/sign-in", name=f"n{server.port}", password="wrong")
        return reply.status_code

    with site.twin(JOURNEYMAN_PROXY="127.0.0.1") as proxied:
        assert (eighth_failure(site), eighth_failure(proxied.start())) == (429, 422)
    assert "Ignoring X-Forwarded-For from 127.0.0.1" in site.log.read_text()


@pytest.mark.slow
def test_printed_links_lead_to_the_port_that_is_being_served(tmp_path):
    with Server(tmp_path, PYTHONIOENCODING="cp1252") as server:
        server.start()
        assert re.search(r"Run `.*manage.py.* serve`", server.run("recover", check=False))
        owner_s_link = re.search(rf"{server.url}(/invite/\S+)", server.log.read_text())[1]
        made = submit(server.client(), owner_s_link, name="Łucja", password=PASSWORD)
        assert made.status_code == 302
        for command, name in (("recover", "Łucja"), ("demo", "Added")):
            printed = server.run(command)
            link = re.search(r"http://\S+", printed)[0]
            assert name in printed and link.startswith(f"{server.url}/")
            assert server.client().get(link).status_code == 200


def test_a_start_that_is_held_up_says_so(monkeypatch, caplog):
    monkeypatch.setattr(database, "SILENT_SECONDS", 0)
    with database._saying_if_slow():
        eventually(lambda: database.STILL_PREPARING in caplog.messages)


def test_a_busy_port_is_passed_over_only_if_none_was_named(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(network, "USUAL_PORT", taken.getsockname()[1])
        assert Command()._port("127.0.0.1", None) > network.USUAL_PORT
        with pytest.raises(network.PortInUse):
            Command()._port("127.0.0.1", network.USUAL_PORT)


def test_a_second_start_names_the_running_site_and_serves_nothing(site):
    assert f"running already, at {site.url}" in site.run("serve")


@pytest.mark.parametrize(
    ("variables", "asked", "is_first_start", "opens"),
    [
        ({"DISPLAY": ":0"}, None, True, True),
        ({"DISPLAY": ":0"}, None, False, False),
        ({"DISPLAY": ":0"}, True, False, True),
        ({"DISPLAY": ":0"}, False, True, False),
        ({"DISPLAY": ":0", "SSH_CONNECTION": "here"}, None, True, False),
    ],
)
def test_the_browser_opens_on_a_first_start_at_a_desktop(monkeypatch, variables, asked, is_first_start, opens):
    monkeypatch.setattr(os, "environ", variables)
    command = Command(stdout=SimpleNamespace(isatty=lambda: True))
    assert command._wants_a_browser(asked, by_default=is_first_start) is opens


def test_a_full_disk_while_static_files_are_copied_is_told_in_words(settings, tmp_path):
    settings.DATA_DIR, settings.STATIC_ROOT = tmp_path, tmp_path / "static"
    with room_for(1_000), pytest.raises(CommandError, match="the disk is full"):
        static_files.collect()


@pytest.mark.parametrize(
    "damage",
    [
        "ALTER TABLE campaign_member RENAME COLUMN address TO lost",
        "ALTER TABLE skills_light RENAME TO lost",
    ],
)
def test_a_database_with_the_wrong_tables_is_not_healthy(db, client, damage):
    assert client.get("/healthz", headers={"host": "localhost"}).status_code == 200
    with connection.cursor() as cursor:
        cursor.execute(damage)
    assert client.get("/healthz", headers={"host": "localhost"}).status_code == 503


def test_the_manual_has_a_front_page(site):
    assert site.http.get("/help/", follow_redirects=True).url.path == "/help/first-evening.md"


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="Windows has no such signal.")
def test_closing_the_window_makes_a_backup(tmp_path):
    with Server(tmp_path) as server:
        server.demo().start()
        eventually(lambda: list(server.data.glob("backups/*daily*")))
        server.table.post("/time", days=1)
        server.process.send_signal(signal.SIGHUP)
        server.process.wait(20)
        assert list(server.data.glob("backups/*on-stopping*"))
