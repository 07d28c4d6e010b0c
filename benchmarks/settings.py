"""The real settings, with one more page, the floor, and no daily backup."""

from campaign.config.settings import *  # noqa: F403
from campaign.config.settings import CHORES

ROOT_URLCONF = "benchmarks.floor"
# The day's one backup would fall in the middle of whichever measure follows a restart.
del CHORES["campaign.hosting.daily_backups.chore"]
