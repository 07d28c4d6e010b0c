import sys

import pytest

from tests.installs.installed import UV, first_roll, new_site, run, serving
from tests.server import ROOT

SYSTEMS = ("pc-windows-msvc", "apple-darwin", "manylinux_2_28")


@pytest.mark.parametrize("python", ["3.11", "3.14"])
@pytest.mark.parametrize("platform", [f"{chip}-{system}" for chip in ("x86_64", "aarch64") for system in SYSTEMS])
def test_every_pinned_package_has_a_wheel(tmp_path, platform, python):
    target = ("--python-platform", platform, "--python-version", python, "--target", tmp_path)
    pinned = ("--only-binary", ":all:", "--requirement", ROOT / "requirements.txt")
    run(UV, "pip", "install", "--dry-run", "--python", sys.executable, *target, *pinned)


def installed(folder, *wanted):
    """Returns the `journeyman` command of a new environment."""
    run(UV, "venv", "--python", sys.executable, folder)
    run(UV, "pip", "install", "--python", folder / "bin/python", *wanted)
    return folder / "bin/journeyman"


def rolls(command, folder):
    site = new_site(folder)
    with serving(site, command, "serve", "--port", str(site.port)):
        return first_roll(site) in ("success", "failure")


def test_the_lowest_versions_that_are_allowed_serve(download, tmp_path):
    lowest = ("--resolution", "lowest-direct", "--requirement", download / "pyproject.toml", download)
    assert rolls(installed(tmp_path / "lowest", *lowest), tmp_path / "site")


def test_a_built_wheel_serves_and_needs_no_driver_for_postgresql(download, tmp_path):
    run(UV, "build", "--wheel", "--python", sys.executable, "--out-dir", tmp_path / "dist", download)
    command = installed(tmp_path / "wheel", *(tmp_path / "dist").glob("*.whl"))
    assert "psycopg" not in run(UV, "pip", "freeze", "--python", command.with_name("python"))
    assert rolls(command, tmp_path / "site")


def test_an_install_from_a_git_address_serves(download, tmp_path):
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org")
    repository = download.rename(tmp_path / "repository")
    for step in (("init",), ("add", "--all"), ("commit", "--message", "Everything")):
        run(*git, *step, cwd=repository)
    assert rolls(installed(tmp_path / "cloned", f"git+{repository.as_uri()}"), tmp_path / "site")
