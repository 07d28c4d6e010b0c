"""Runs an installed copy, and plays it as far as a first roll."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.client import Api
from tests.conftest import PASSWORD
from tests.server import Server, eventually, submit

UV = Path(sys.executable).with_name("uv")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def new_site(folder):
    """Nothing in its environment leads to the checkout."""
    site = Server(folder)
    for name in ("PYTHONPATH", "VIRTUAL_ENV", "DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        site.env.pop(name, None)
    return site


@contextmanager
def serving(site, *command, **options):
    """It is stopped as Ctrl+C stops it."""
    options = {"env": site.env, "cwd": site.folder, "stdin": subprocess.DEVNULL, "start_new_session": True, **options}
    with site.log.open("w") as log:
        site.process = subprocess.Popen(command, stdout=log, stderr=log, **options)
    try:
        eventually(site.answers, 600)
        yield site
    finally:
        if site.process.poll() is None:
            os.killpg(site.process.pid, signal.SIGINT)
            site.process.wait(30)
    assert "Traceback" not in site.log.read_text(), site.log.read_text()


def first_roll(site, owners_link=None):
    """Makes the owner, signs in with the password, opens the pages that need most, and returns a roll's outcome."""
    owners_link = owners_link or re.search(r"/invite/\w+", site.log.read_text())[0]
    assert submit(site.client(), owners_link, name="Ann", password=PASSWORD).status_code == 302
    owner = site.client()
    assert submit(owner, "/sign-in", name="Ann", password=PASSWORD).status_code == 302
    token = re.search(r'id="secret" value="([^"]+)"', submit(owner, "/account/tokens/new", "/account", name="Bot").text)
    table = Api(site.http, token[1]).start()
    (wren,) = table.upload("/characters/import", "Name,Class,Level\nWren,Thief,4")["characters"]
    with site.socket(owner, table.url) as socket:
        roll = table.roll(wren["id"], "Pick Locks")
        assert socket.recv(10) == "changed"
    for page in (table.url, "/help/first-evening.md", "/api/docs", "/api/v1/openapi.json"):
        assert owner.get(page).status_code == 200, page
    assert "<svg" in submit(owner, f"{table.url}people/new", name="Ben", way="link").text
    return roll["outcome"]
