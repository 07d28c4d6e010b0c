"""The real settings on a scratch data folder, with quick hashing and uncollected static files.

TEST_DATABASE_URL runs the suite on PostgreSQL. A real site's variables are never inherited.
"""

import atexit
import os
import shutil
import tempfile

for _name in [name for name in os.environ if name.startswith("JOURNEYMAN_")]:
    del os.environ[_name]
# Playwright leaves an event loop running in the main thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["JOURNEYMAN_DATA"] = tempfile.mkdtemp(prefix="journeyman-")
atexit.register(shutil.rmtree, os.environ["JOURNEYMAN_DATA"], ignore_errors=True)

from campaign.config.settings import *  # noqa: E402, F403
from campaign.config.settings import STATIC_ROOT  # noqa: E402

STATIC_ROOT.mkdir()
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
