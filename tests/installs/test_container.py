"""Follows the Dockerfile's steps with no container engine: its files, its installs, its user and its health check."""

import fnmatch
import json
import os
import re
import shlex
import shutil
import tempfile
from pathlib import Path

import pytest

from tests.client import Api
from tests.installs.installed import UV, first_roll, new_site, run, serving
from tests.releases import SECOND
from tests.server import ROOT

# The system's, since the container's user may be unable to read one in another's home.
PYTHON = "/usr/bin/python3"
STEPS = re.findall(r"^([A-Z]+) (.*)", (ROOT / "Dockerfile").read_text().replace("\\\n", " "), re.MULTILINE)
(USER,) = (int(words) for kind, words in STEPS if kind == "USER")
# Only root can be someone else.
AS_ITS_USER = {"user": USER, "group": USER, "extra_groups": []} if os.geteuid() == 0 else {}


def is_sent_to_the_engine(name):
    kept = [line[1:] for line in (ROOT / ".dockerignore").read_text().split() if line.startswith("!")]
    return any(fnmatch.fnmatch(name, pattern) for pattern in kept)


def build(image):
    source = image / "src"
    source.mkdir()
    run(UV, "venv", "--seed", "--link-mode", "copy", "--python", PYTHON, image / "python")
    for kind, words in STEPS:
        if kind == "COPY":
            *names, target = words.split()
            for name in names:
                assert is_sent_to_the_engine(name), name
                (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / target)
        for command in map(shlex.split, words.split("&&")) if kind == "RUN" else ():
            if command[0] == "pip":
                run(image / "python/bin/pip", *command[1:], cwd=source)
    # Nothing may be read from where it was built.
    shutil.rmtree(source)


@pytest.fixture(scope="module")
def image():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        build(Path(folder))
        yield Path(folder)


def container(image, site, volume):
    """Its command, its health check and how both are run. It listens on loopback, at the site's port."""
    (variables,) = (dict(each.split("=") for each in words.split()) for kind, words in STEPS if kind == "ENV")
    environment = variables | {"JOURNEYMAN_DATA": str(volume), "PATH": f"{image}/python/bin:/usr/bin:/bin"}
    volume.mkdir(mode=0o700, exist_ok=True)
    for path in (volume, *volume.iterdir()) if AS_ITS_USER else ():
        os.chown(path, USER, USER)
    commands = {kind: words[words.index("[") :] for kind, words in STEPS if kind in ("CMD", "HEALTHCHECK")}
    command = [*json.loads(commands["CMD"].replace("0.0.0.0", "127.0.0.1")), "--port", str(site.port)]
    health_check = json.loads(commands["HEALTHCHECK"].replace("8000", str(site.port)))
    return command, health_check, {"env": environment, "cwd": volume, **AS_ITS_USER}


def test_it_starts_on_an_empty_volume_is_healthy_and_rolls(image, tmp_path):
    site = new_site(tmp_path)
    command, health_check, options = container(image, site, image / "empty")
    with serving(site, *command, **options):
        run(*health_check, **options)
        assert first_roll(site) in ("success", "failure")
    run("python", "-c", "import psycopg", **options)
    with pytest.raises(AssertionError, match="ConnectError"):
        run(*health_check, **options)


def test_it_upgrades_a_kept_volume_and_restores_a_backup_as_the_manual_says(image, tmp_path):
    site, volume = new_site(tmp_path), image / "kept"
    SECOND.put_database(volume / "journeyman.sqlite3")
    command, health_check, options = container(image, site, volume)
    api = Api(site.http, "released-fixture")
    with serving(site, *command, **options):
        run(*health_check, **options)
        (campaign,) = api.get("/campaigns")
        api.at(campaign["id"]).patch("", name="Renamed")

    (backup,) = (volume / "backups").glob("*before-upgrade*")
    run("journeyman", "restore", f"backups/{backup.name}", **options)
    with serving(site, *command, **options):
        assert [each["name"] for each in api.get("/campaigns")] == [campaign["name"]]
