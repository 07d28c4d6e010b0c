"""Holds every refusal that a test expects to `wording.txt`, the one place where their sentences are written.

Most refusals are of one kind, so kind and field alone would let a test pass for the wrong reason.
"""

import difflib
import re
from pathlib import Path

import pytest

from campaign import ids

RECORD = Path(__file__).with_name("wording.txt")
HEADING = "# The refusals that each test meets, in order. `make wording` writes this file.\n"
INDENT = "    "
RANDOM_ID = re.compile(rf"\b[{ids.ALPHABET}]{{{ids.LENGTH}}}\b")
LONG_RUN = re.compile(r"(.)\1{19,}")

# The refusals that the running test has met so far, as lines of the record.
_met = []


def note_refusal(kind, field, message):
    """`kind` is the name of a class, or an HTTP status."""
    label = f"{kind} ({field})" if field else kind
    _met.append(_shortened(RANDOM_ID.sub("<id>", f"{label}: {message}")))


def _shortened(text):
    """As one printable line, in which 300 of `x` are `x{300}`."""
    text = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
    return LONG_RUN.sub(lambda run: f"{run[1]}{{{len(run[0])}}}", text)


def read_record():
    record, lines = {}, []
    for line in RECORD.read_text(encoding="utf-8").splitlines():
        if line.startswith(INDENT):
            lines.append(line.removeprefix(INDENT))
        elif line and not line.startswith("#"):
            lines = record[line] = []
    return record


def write_record(record):
    blocks = [f"\n{INDENT}".join([test, *lines]) + "\n" for test, lines in sorted(record.items()) if lines]
    RECORD.write_text("\n".join([HEADING, *blocks]), encoding="utf-8", newline="\n")


class WordingCheck:
    """The pytest plugin. It judges or records a test only if the test has otherwise passed."""

    def __init__(self, config):
        self.config = config
        self.is_recording = config.getoption("record_wording")
        self.record = read_record()
        # What to write, by test. A test with no lines leaves the record.
        self.changes = {}

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_make_collect_report(self, collector):
        """Finds the tests that have left a module.

        As the innermost wrapper, this sees all of a module's tests, before `--last-failed` or `-k` chooses among them.
        """
        report = yield
        # `--last-failed` gives an empty report for a module that it passes over.
        if isinstance(collector, pytest.Module) and report.passed and report.result:
            present = {_shortened(node.nodeid) for node in report.result}
            recorded = {test for test in self.record if test.startswith(f"{collector.nodeid}::")}
            self.changes |= {test: [] for test in recorded - present}
        return report

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self):
        _met.clear()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item):
        result = yield
        test = _shortened(item.nodeid)
        recorded = self.record.get(test, [])
        if self.is_recording:
            self.changes[test] = list(_met)
        elif recorded != _met:
            difference = [line for line in difflib.ndiff(recorded, _met) if not line.startswith("?")]
            advice = f"If this is as you meant it, run `make wording ARGS={item.location[0]}` and read the diff."
            summary = "This test’s refusals (+) are not those in tests/wording.txt (-)."
            pytest.fail("\n".join([summary, *difference, advice]), pytrace=False)
        return result

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node):
        self.changes |= getattr(node, "workeroutput", {}).get("wording", {})

    def pytest_sessionfinish(self):
        if not self.is_recording:
            return
        # Under xdist, each worker hands its changes to the main process, so that only one process writes.
        if hasattr(self.config, "workeroutput"):
            self.config.workeroutput["wording"] = self.changes
            return
        record = read_record() | self.changes
        modules = {test: self.config.rootpath / test.partition("::")[0] for test in record}
        write_record({test: lines for test, lines in record.items() if modules[test].exists()})
