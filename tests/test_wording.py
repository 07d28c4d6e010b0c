"""The record of wording, tried on a small suite of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests import wording

pytestmark = pytest.mark.slow

CONFTEST = """
from wording import WordingCheck
def pytest_addoption(parser): parser.addoption("--record-wording", action="store_true")
def pytest_configure(config): config.pluginmanager.register(WordingCheck(config))
"""
TEST = """
def test_{name}():
    for message in {messages!r}: note_refusal("Refusal", "day", message)
"""


@pytest.fixture
def run(tmp_path):
    """Runs a suite in which each test that is named meets these refusals."""
    shutil.copy(wording.__file__, tmp_path)
    (tmp_path / "conftest.py").write_text(CONFTEST)
    (tmp_path / "wording.txt").touch()

    def run(*options, **tests):
        source = [TEST.format(name=name, messages=messages) for name, messages in tests.items()]
        (tmp_path / "test_it.py").write_text("".join(["from wording import note_refusal", *source]))
        command = [sys.executable, "-B", "-m", "pytest", "-p", "xdist.plugin", *options]
        env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1]), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True).stdout

    return run


def test_a_test_fails_unless_it_meets_just_the_refusals_on_record(run):
    run("--record-wording", same=["No day 0123456789bc."], other=["Too soon."], fewer=["Too soon.", "Too late."])
    output = run(same=["No day zxwvtsrqpnmk."], other=["Too late."], fewer=["Too soon."], new=["Too soon."])
    assert "3 failed, 1 passed" in output and "::test_same" not in output
    assert "make wording ARGS=test_it.py" in output


@pytest.mark.parametrize("workers", ["0", "2"])
def test_recording_some_tests_keeps_the_others_and_forgets_those_that_are_gone(run, tmp_path, workers):
    (tmp_path / "wording.txt").write_text(
        "test_it.py::test_spared\n    Kept.\ntest_it.py::test_gone\n    Lost.\ntest_gone.py::test_it\n    Lost.\n"
    )
    run("--record-wording", "-n", workers, "-k", "chosen", spared=["New."], chosen=["New."])
    lines = (tmp_path / "wording.txt").read_text().splitlines()[2:]
    assert lines == ["test_it.py::test_chosen", "    Refusal (day): New.", "", "test_it.py::test_spared", "    Kept."]


def test_recording_only_the_last_failures_keeps_the_tests_that_passed(run):
    run("--record-wording", same=["Too soon."], reworded=["Too late."])
    tests = {"same": ["Too soon."], "reworded": ["Not in time."]}
    assert "1 failed, 1 passed" in run(**tests)
    run("--record-wording", "--last-failed", **tests)
    assert "2 passed" in run(**tests)
