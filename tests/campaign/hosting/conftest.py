import pytest

from campaign.hosting import backups, daily_backups
from tests.campaign.hosting.sites import execute, put_released


@pytest.fixture
def live(tmp_path, settings, monkeypatch):
    """An SQLite file in a data folder of its own, which backups and restores take for the site's database."""
    settings.DATA_DIR = tmp_path / "data"
    file = put_released(settings.DATA_DIR / "journeyman.sqlite3", name="Live")
    execute(file, "PRAGMA journal_mode=WAL")
    file.with_name(f"{file.name}.lock").touch()
    monkeypatch.setattr(backups, "is_sqlite", lambda: True)
    monkeypatch.setattr(backups, "live_file", lambda: file)
    monkeypatch.setattr(daily_backups, "_last_failure", None)
    return file
