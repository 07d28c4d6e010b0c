"""The `journeyman` command: `serve` by default, and otherwise any of Django's."""

import os
import sys
from importlib.metadata import version
from tempfile import TemporaryFile

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.config.settings")
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        print(version("journeyman"))
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["serve", *arguments]
    try:
        _make_data_folder()
        execute_from_command_line(["journeyman", *arguments])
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
