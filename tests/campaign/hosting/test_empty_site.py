import pytest
from django.db import connection

from campaign.hosting import backups, empty_site


@pytest.fixture(autouse=True)
def data(db, tmp_path, settings):
    settings.DATA_DIR = tmp_path
    return tmp_path


@pytest.fixture
def no_tables(monkeypatch):
    monkeypatch.setattr(connection.introspection, "table_names", list)


def test_a_new_database_is_remarked_on_only_in_a_folder_that_has_had_one(no_tables):
    assert empty_site.warnings() == []
    assert "has held one before" in empty_site.warnings()[0]


def test_a_folder_that_the_first_release_served_from_counts(data, no_tables):
    (data / "static.sha256").touch()
    assert "has held one before" in empty_site.warnings()[0]


def test_a_site_that_still_awaits_its_owner_restarts_quietly():
    assert empty_site.warnings() == empty_site.warnings() == []


def test_an_empty_site_beside_backups_is_remarked_on_at_every_start():
    backups.new_name("daily").touch()
    assert empty_site.warnings() and empty_site.warnings()


def test_a_site_with_people_in_it_is_not(owner):
    backups.new_name("daily").touch()
    assert empty_site.warnings() == []
