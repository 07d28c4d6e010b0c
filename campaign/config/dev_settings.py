"""The settings of `make dev`: debug pages, and a data folder of its own in the checkout.

A real site's variables are never inherited, so that the sample and the debug pages cannot reach its data.
"""

import os
from pathlib import Path

for _name in list(os.environ):
    if _name.startswith("JOURNEYMAN_") or _name == "DATABASE_URL":
        del os.environ[_name]
os.environ["JOURNEYMAN_DATA"] = str(Path(__file__).resolve().parents[2] / ".dev-data")

from campaign.config.settings import *  # noqa: E402, F403
from campaign.config.settings import CHORES  # noqa: E402

DEBUG = True
# The sample is made afresh at each start, and is not worth keeping.
del CHORES["campaign.hosting.daily_backups.chore"]
CHORES_ON_STOPPING = []
