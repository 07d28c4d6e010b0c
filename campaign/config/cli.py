"""The `journeyman` command: `serve` by default, and otherwise any of Django's."""

import os
import sys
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
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        print(version("journeyman"))
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["serve", *arguments]
    commands = ManagementUtility(["journeyman", *arguments])
    commands.prog_name = terminal.command()
    try:
        _make_data_folder()
        commands.execute()
    except ImproperlyConfigured as error:
        sys.exit(str(error))


def _make_data_folder() -> None:
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=settings.DATA_DIR).close()
        settings.STATIC_ROOT.mkdir(exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {settings.DATA_DIR} ({error.strerror}). "
            "Set JOURNEYMAN_DATA to a folder that this user can write to."
        ) from None
