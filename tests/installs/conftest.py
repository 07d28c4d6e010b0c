"""These install Journeyman afresh in each way that people do, so they fetch packages."""

import shutil
import subprocess

import pytest

from tests.server import ROOT


@pytest.fixture
def download(tmp_path):
    """The project's files, as an archive of them unpacks: with no git, and in a folder whose name has a space."""
    folder = tmp_path / "My Games" / "journeyman"
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder
