"""The `journeyman` command: `serve` by default, and otherwise any of Django's."""

import os
import sys
from argparse import ArgumentParser
from importlib.metadata import version
from io import TextIOWrapper
from tempfile import TemporaryFile

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import ManagementUtility

from campaign.hosting import terminal


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.config.settings")
    if isinstance(sys.stdout, TextIOWrapper):
        # Windows would write redirected output in a code page that lacks the QR code's blocks, and many names.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = _take_data_option(sys.argv[1:])
    if arguments == ["--version"]:
        print(version("journeyman"))
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["serve", *arguments]
    commands = ManagementUtility(["journeyman", *arguments])
    commands.prog_name = terminal.command()
    try:
        _make_data_folder()
        # This goes beside the errors, since the output of some commands is read by programs.
        print(_site_in_use(), file=sys.stderr)
        commands.execute()
    except ImproperlyConfigured as error:
        sys.exit(str(error))


def _take_data_option(arguments: list[str]) -> list[str]:
    """`--data` stands in for JOURNEYMAN_DATA, so it is read before the settings are. Returns the other arguments."""
    parser = ArgumentParser(terminal.command(), add_help=False, allow_abbrev=False)
    parser.add_argument("--data", metavar="FOLDER")
    options, others = parser.parse_known_args(arguments)
    if options.data == "":
        parser.error("--data needs the name of a folder")
    if options.data:
        os.environ["JOURNEYMAN_DATA"] = options.data
    return others


def _site_in_use() -> str:
    database = settings.DATABASES["default"]
    on_postgres = f", with the PostgreSQL database {database['NAME']}" if "postgresql" in database["ENGINE"] else ""
    return f"Using the data folder {settings.DATA_DIR}{on_postgres}"


def _make_data_folder() -> None:
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=settings.DATA_DIR).close()
        settings.STATIC_ROOT.mkdir(exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {settings.DATA_DIR} ({error.strerror}). "
            "Set JOURNEYMAN_DATA, or --data, to a folder that this user can write to."
        ) from None
