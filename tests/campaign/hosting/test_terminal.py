"""What the commands and the manual print must work as it stands."""

import os
import re
import sys

import pytest
import segno

from campaign.hosting import terminal
from tests.server import ROOT

ADDRESS = "http://192.0.2.7:8000"


@pytest.mark.skipif(os.name == "nt", reason="Windows names and quotes programs differently")
@pytest.mark.parametrize(
    ("script", "on_path", "expected"),
    [
        (".venv/bin/journeyman", "elsewhere", ".venv/bin/journeyman serve"),
        ("my games/journeyman", "elsewhere", "'my games/journeyman' serve"),
        ("bin/journeyman", "bin", "journeyman serve"),
        ("manage.py", "elsewhere", "python3 manage.py serve"),
    ],
)
def test_a_message_names_the_command_as_it_can_be_typed(tmp_path, monkeypatch, script, on_path, expected):
    installed = tmp_path / on_path / "journeyman"
    installed.parent.mkdir()
    installed.touch(mode=0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", on_path)
    monkeypatch.setattr(sys, "argv", [script, "recover"])
    monkeypatch.setattr(sys, "executable", "python3")
    assert terminal.command("serve") == expected


def test_no_page_or_manual_gives_a_command_that_is_not_on_path():
    bare_command = re.compile(r"(?:^|`|<code>|\$\()journeyman(?: [a-z]|`|</code>).*", re.MULTILINE)
    files = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("templates/**/*.html")]
    assert [found for file in files for found in bare_command.findall(file.read_text("utf-8"))] == []


def test_the_qr_code_is_dark_on_light_whatever_the_terminal_s_own_colours():
    darkness = {" ": (1, 1), "▀": (0, 1), "▄": (1, 0), "█": (0, 0)}
    rows = []
    for line in terminal.qr_code(ADDRESS, coloured=True).splitlines():
        white_on_black = re.fullmatch(r"\x1b\[38;5;231;48;5;16m(.+)\x1b\[0m", line)[1]
        rows.extend(zip(*(darkness[block] for block in white_on_black), strict=True))
    assert rows[:-1] == [tuple(row) for row in segno.make(ADDRESS, micro=False).matrix_iter()]


def test_the_compose_file_keeps_the_names_that_its_volumes_are_found_by():
    compose = (ROOT / "docs" / "journeyman.compose.yaml").read_text()
    assert "\nname: journeyman\n" in compose and compose.endswith("\nvolumes:\n  data:\n  database:\n")
