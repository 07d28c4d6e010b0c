"""Runs the real `journeyman` command on a scratch data folder, on loopback."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
from websockets.sync.client import connect

from tests.client import Api

ROOT = Path(__file__).parent.parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(check, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never came to pass"
        time.sleep(0.05)
    return result


class Server:
    def __init__(self, folder, **env):
        self.folder, self.port, self.process = Path(folder), free_port(), None
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data, self.log = self.folder / "data", self.folder / f"{self.port}.log"
        ours = ("JOURNEYMAN_", "DJANGO_", "DATABASE_URL")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env |= {"JOURNEYMAN_DATA": str(self.data), **env}
        # The suite starts dozens of processes, and each would compile the project afresh.
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = self.client()

    def twin(self, **env):
        """Another process of the same site. On PostgreSQL it shares nothing but the database."""
        if url := self.env.get("DATABASE_URL"):
            return Server(self.folder / "twin", DATABASE_URL=url, **env)
        return Server(self.folder, **env)

    def client(self):
        return httpx.Client(base_url=self.url, trust_env=False, timeout=60, verify=False)

    def run(self, *arguments, check=True):
        command = [sys.executable, ROOT / "manage.py", *arguments]
        done = subprocess.run(command, env=self.env, capture_output=True, encoding="utf-8", timeout=300, check=False)
        assert (done.returncode == 0) == check, done.stdout + done.stderr
        return done.stdout if check else done.stderr

    def demo(self):
        return self._holding(self.run("demo", "--json"))

    def copy_demo(self, original):
        """As `demo`, by copying a folder. The first process to ask makes it, and any other waits."""
        printed = original / "demo.json"
        with suppress(FileExistsError):
            original.mkdir()
            maker = Server(original)
            (original / "draft").write_text(maker.run("demo", "--json"))
            (original / "draft").rename(printed)
        eventually(printed.exists, 120)
        shutil.copytree(original / "data", self.data)
        return self._holding(printed.read_text())

    def _holding(self, printed):
        self.sample = json.loads(printed)
        self.api = Api(self.http, self.sample["referee"]["token"])
        self.table = self.api.at(self.sample["campaign"])
        return self

    def start(self, *arguments):
        command = [sys.executable, ROOT / "manage.py", "serve", "--port", str(self.port), *arguments]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, env=self.env, stdout=log, stderr=log)
        eventually(self.answers, 60)
        return self

    def answers(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(httpx.TransportError):
            return self.http.get("/healthz").status_code == 200

    def stop(self):
        self._end(subprocess.Popen.terminate)

    def kill(self):
        """As `kill -9` does. Windows has no such signal, but ends a process as abruptly."""
        self._end(subprocess.Popen.kill)

    def _end(self, how):
        if self.process and self.process.poll() is None:
            workers = psutil.Process(self.process.pid).children(recursive=True)
            how(self.process)
            self.process.wait(20)
            for worker in workers:
                with suppress(psutil.NoSuchProcess):
                    worker.kill()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()

    def signed_in(self, link):
        client = self.client()
        assert submit(client, link).status_code == 302
        return client

    def seat(self, table, name, character):
        """Gives a table's first player a character, with no browser, and returns their link."""
        referee = self.signed_in(self.sample["referee"]["link"])
        added = submit(referee, f"{table.url}people/new", name=name, way="link")
        seat = re.search(r"\?as=(\w+)", referee.get(f"{table.url}people/").text)[1]
        assert submit(referee, f"{table.url}people/{seat}/characters", characters=character).status_code == 302
        return re.search(r'value="(http[^"]+/join/[^"]+)"', added.text)[1]

    def socket(self, client, table, origin=None):
        cookie = "; ".join(f"{name}={value}" for name, value in client.cookies.items())
        address = f"ws://127.0.0.1:{self.port}{table}live"
        return connect(address, origin=origin or self.url, additional_headers={"Cookie": cookie}, proxy=None)


def submit(client, path, page=None, **fields):
    """Posts a form as a browser without scripts would."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(page or path).text)[1]
    return client.post(path, data={"csrfmiddlewaretoken": token, **fields})
