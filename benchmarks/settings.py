"""The real settings, with one more page: the floor."""

from campaign.config.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.floor"
