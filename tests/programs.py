"""Other people's programs that some tests need, such as nginx."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

from tests.server import eventually


def skip_unless_in_ci(reason):
    """CI installs everything, so there a skip would hide a fault."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def installed(name):
    # Debian puts servers in /usr/sbin, which only root has on PATH.
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if not path:
        skip_unless_in_ci(f"needs {name}")
    return path


@contextmanager
def listening(command, port, log):
    """Runs a server in the foreground, from when it answers on this loopback port until the block ends."""

    def answers():
        assert process.poll() is None, log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with log.open("a") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            eventually(answers)
            yield
        finally:
            process.terminate()
