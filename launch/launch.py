"""What each launcher runs: it installs whatever is missing, and then serves the home network.

This runs before anything is installed, so it uses only the standard library, and nothing newer than Python 3.8.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)
LONGEST_INSTALL_SECONDS = 1_800


class CannotStart(Exception):
    """Its message tells the person what to do."""


def python_in(folder: Path) -> Path:
    return folder / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def fingerprint(folder: Path) -> str:
    """It changes with an upgrade, and when the folder is moved, which breaks an environment."""
    files = (folder / name for name in ("requirements.txt", "pyproject.toml"))
    return hashlib.sha256(b"".join([os.fsencode(folder), *(file.read_bytes() for file in files)])).hexdigest()


def install_steps(folder: Path, uv: str | None) -> list[tuple[list[str], str]]:
    """Each command, with what to say if it fails."""
    python, environment = str(python_in(folder)), str(folder / ".venv")
    wanted = ["--quiet", "--requirement", str(folder / "requirements.txt"), "--editable", str(folder)]
    offline = "Journeyman’s parts could not be fetched. The first start needs the internet, so check the connection."
    if uv:
        version = ">={}.{}".format(*OLDEST_PYTHON)
        return [
            ([uv, "venv", "--quiet", "--seed", "--allow-existing", "--python", version, environment], offline),
            ([uv, "pip", "install", "--python", python, *wanted], offline),
        ]
    if sys.version_info < OLDEST_PYTHON:
        raise CannotStart("Journeyman needs Python {}.{} or later. Install it from python.org.".format(*OLDEST_PYTHON))
    no_venv = "Python could not make a place for Journeyman’s parts. On Debian or Ubuntu, install python3-venv."
    return [
        ([sys.executable, "-m", "venv", environment], no_venv),
        ([python, "-m", "pip", "install", "--disable-pip-version-check", *wanted], offline),
    ]


def install_if_needed(folder: Path) -> None:
    record = folder / ".venv" / "installed.txt"
    record.parent.mkdir(exist_ok=True)
    # A second double click waits here for the first. SQLite's lock works on every system, and ends with its process.
    with closing(sqlite3.connect(record.with_name("installing.lock"), timeout=LONGEST_INSTALL_SECONDS)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if python_in(folder).exists() and record.exists() and record.read_text() == fingerprint(folder):
            return
        print("Installing Journeyman’s parts. This happens once, and takes a minute or two.", flush=True)
        for command, advice in install_steps(folder, os.environ.get("UV") or shutil.which("uv")):
            if subprocess.run(command, check=False).returncode:
                raise CannotStart(advice)
        record.write_text(fingerprint(folder))


def serve(folder: Path, arguments: list[str]) -> int:
    print("Starting Journeyman. Leave this window open while you play, and press Ctrl+C in it to stop.", flush=True)
    server = subprocess.Popen(
        [str(python_in(folder)), str(folder / "manage.py"), "serve", "--lan", "--open", *arguments]
    )
    while server.returncode is None:
        # Ctrl+C reaches the server too, which backs the site up before it stops.
        with suppress(KeyboardInterrupt):
            server.wait()
    return server.returncode


def main() -> int:
    try:
        install_if_needed(FOLDER)
    except CannotStart as error:
        print(error)
        return 1
    except (OSError, sqlite3.Error) as error:
        print(f"Cannot write in {FOLDER} ({error}). Unpack Journeyman into a folder of your own, such as Documents.")
        return 1
    return serve(FOLDER, sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
