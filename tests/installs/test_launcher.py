"""The Linux launcher, from a download to a first roll, with no git, no make and nothing typed."""

import shutil
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.installs.installed import UV, first_roll, new_site, run, serving
from tests.server import eventually


def machine_with(folder, **programs):
    """The environment of a machine whose PATH has only these programs. Its browser notes each page that it opens."""
    folder.mkdir()
    for name, program in {"sh": shutil.which("sh"), "dirname": shutil.which("dirname"), **programs}.items():
        (folder / name).symlink_to(program)
    (folder / "browser").write_text(f'#!/bin/sh\necho "$1" >> "{folder}/opened"\n')
    (folder / "browser").chmod(0o755)
    return {"PATH": str(folder), "BROWSER": str(folder / "browser")}


@pytest.mark.parametrize("tool", ["python3", "uv"])
def test_it_installs_serves_and_opens_the_browser_and_a_second_start_opens_the_first(download, tmp_path, tool):
    python = Path(sys.executable).resolve()
    site = new_site(tmp_path / "site")
    site.env |= machine_with(tmp_path / "bin", **{tool: UV if tool == "uv" else python})
    # uv would fetch a Python, which a test cannot count on being able to do.
    site.env["UV_PYTHON_SEARCH_PATH"] = str(python.parent)
    opened = tmp_path / "bin/opened"
    launcher = download / "launch/linux.sh"

    with serving(site, launcher, "--host", "127.0.0.1", "--port", str(site.port)):
        owners_link = eventually(lambda: opened.exists() and opened.read_text().strip())
        assert first_roll(site, urlsplit(owners_link).path) in ("success", "failure")
        again = run(launcher, "--host", "127.0.0.1", env=site.env)

    assert "Installing" in site.log.read_text() and "Installing" not in again
    assert opened.read_text().split()[1] == site.url
    assert list((site.data / "backups").glob("*on-stopping*"))
