"""A script that calls a released command is still understood."""

from pathlib import Path

import pytest
from django.core.management import get_commands, load_command_class


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        # With no port, it takes 8000 if that is free.
        ("serve", {"host": None, "port": None, "lan": False, "workers": 1, "reload": False}),
        ("serve --host ::1 --port 9000 --lan --workers 2", {"host": "::1", "port": 9000, "lan": True, "workers": 2}),
        ("serve --reload", {"reload": True}),
        ("demo", {"json": False, "remove": False}),
        ("demo --json --remove", {"json": True, "remove": True}),
        ("backup site.sqlite3", {"file": Path("site.sqlite3")}),
        ("restore site.sqlite3", {"file": Path("site.sqlite3")}),
        ("recover", {"name": None}),
        ("recover Ann", {"name": "Ann"}),
    ],
)
def test_a_released_command_line_means_what_it_did(line, meaning):
    name, *arguments = line.split()
    parser = load_command_class(get_commands()[name], name).create_parser("journeyman", name)
    understood = vars(parser.parse_args(arguments))
    assert {option: understood[option] for option in meaning} == meaning
