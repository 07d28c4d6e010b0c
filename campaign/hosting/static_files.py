"""Hashes and compresses the static files into the data folder, when they have changed."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command

from campaign import disk

# django-htmx ships several builds and extensions, and django-ninja two viewers. The site uses one of each.
UNUSED = ["ext", "htmax-*", "htmx-4*", "htmx-2.js", "django-htmx.js", "redoc.*", "swagger-ui-bundle.js.map"]


def collect() -> None:
    fingerprint = hashlib.sha256()
    files = (Path(storage.path(name)) for finder in get_finders() for name, storage in finder.list(UNUSED))
    for file in sorted(files):
        fingerprint.update(file.name.encode() + file.read_bytes())
    record = settings.DATA_DIR / "static.sha256"
    collected = (settings.STATIC_ROOT / "staticfiles.json").exists() and record.exists()
    if not collected or record.read_text() != fingerprint.hexdigest():
        try:
            record.unlink(missing_ok=True)
            call_command("collectstatic", interactive=False, clear=True, verbosity=0, ignore_patterns=UNUSED)
            record.write_text(fingerprint.hexdigest())
        except OSError as error:
            raise CommandError(
                f"Cannot copy the site’s files to {settings.STATIC_ROOT}: {disk.cause_of(error)}."
            ) from None
