"""The backups that a site makes of itself, and the owner's page of them."""

import os
import sqlite3
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from campaign.hosting import backups, daily_backups, restoring, sqlite_files
from campaign.hosting.backups import Backup, Occasion
from tests.campaign.hosting.sites import campaign_name, execute, room_for
from tests.conftest import Person, account

DAY = timedelta(days=1)
HOUR = timedelta(hours=1)
PAGE = "/site/backups"


def date_file(file, moment):
    os.utime(file, (moment.timestamp(), moment.timestamp()))


def plant(age, occasion="daily"):
    file = backups.folder() / f"{timezone.now() - age:{backups.TIME_IN_NAME}}-{occasion}.sqlite3"
    file.parent.mkdir(exist_ok=True)
    file.touch()
    return file


def test_a_site_is_not_backed_up_again_within_the_hour_however_often_it_changes(live, owner):
    plant(DAY)
    daily_backups.chore()
    execute(live, "UPDATE campaign_campaign SET name = 'Later'")
    daily_backups.chore()
    today, _ = backups.kept()
    assert campaign_name(today.file) == "Live"


@pytest.mark.parametrize(("changed", "made"), [(True, [Occasion.HOURLY]), (False, [])])
def test_an_hour_after_a_backup_there_is_another_if_the_site_has_changed(live, owner, monkeypatch, changed, made):
    noon = timezone.now().replace(hour=12)
    monkeypatch.setattr(timezone, "now", lambda: noon)
    plant(HOUR)
    date_file(live, noon - (HOUR / 2 if changed else 2 * HOUR))
    daily_backups.chore()
    daily_backups.chore()
    assert [backup.occasion for backup in backups.kept()] == [*made, Occasion.DAILY]


def test_stopping_makes_a_backup_only_if_the_site_has_changed_since_the_last(live, owner):
    date_file(live, timezone.now() - HOUR)
    daily_backups.chore()
    daily_backups.on_stopping()
    assert len(backups.kept()) == 1
    execute(live, "UPDATE campaign_campaign SET name = 'Later'")
    daily_backups.on_stopping()
    assert campaign_name(backups.kept()[0].file) == "Later"


def test_a_site_that_has_only_been_read_is_not_backed_up_again(live, owner):
    plant(2 * DAY)
    date_file(live, timezone.now() - 3 * DAY)
    server = sqlite3.connect(live, isolation_level=None)
    server.execute("SELECT * FROM campaign_campaign").fetchall()
    daily_backups.chore()
    assert len(backups.kept()) == 1
    # While the server has the database open, a change reaches only the write-ahead log.
    server.execute("UPDATE campaign_campaign SET name = 'Later'")
    daily_backups.chore()
    server.close()
    assert campaign_name(backups.kept()[0].file) == "Later"


def test_an_empty_site_is_not_backed_up(live, db):
    daily_backups.chore()
    assert not backups.kept()


def test_a_backup_dated_by_a_wrong_clock_does_not_stop_the_next(live, owner):
    future = [plant(-days * DAY) for days in range(300, 320)]
    daily_backups.chore()
    *planted, made = backups.kept()
    assert len(planted) == len(future) and campaign_name(made.file) == "Live"


def test_a_hundred_days_of_play_leave_seven_daily_copies_and_four_weekly():
    first, kept = datetime(2026, 1, 1, tzinfo=UTC), []
    for days in range(100):
        # Two processes may each make the day's copy.
        for hours in (1, 2):
            kept.insert(0, Backup(Path(), first + timedelta(days, hours=hours), Occasion.DAILY, 0))
        surplus = daily_backups.surplus(kept)
        kept = [backup for backup in kept if backup not in surplus]
    daily = [f"Apr {day:02}" for day in range(10, 3, -1)]
    assert [f"{backup.made:%b %d}" for backup in kept] == [*daily, "Apr 03", "Mar 29", "Mar 22", "Mar 15"]


def test_pruning_spares_damaged_databases_and_other_people_s_files(live, owner):
    upgrades = [plant(days * DAY, "before-upgrade") for days in range(1, 8)]
    spared = [plant(days * DAY, kind) for days in range(1, 8) for kind in ("damaged", "mine")]
    daily_backups.chore()
    assert [file.exists() for file in upgrades] == [True] * 5 + [False] * 2
    assert all(file.exists() for file in spared)


def test_a_copy_that_was_cut_short_is_cleared_away_but_not_one_under_way(live, owner):
    old, new = (live.parent / f"{sqlite_files.DRAFT_PREFIX}{name}" for name in ("old", "new"))
    old.mkdir()
    new.mkdir()
    date_file(old, timezone.now() - 2 * DAY)
    daily_backups.chore()
    assert (old.exists(), new.exists()) == (False, True)


def test_a_damaged_site_pushes_out_no_good_backup(live, owner):
    good = [plant(days * 7 * DAY) for days in range(1, 13)]
    with live.open("r+b") as file:
        file.seek(live.stat().st_size // 2)
        file.write(bytes(50_000))
    daily_backups.chore()
    assert [backup.file for backup in backups.kept()] == good
    assert "The last backup failed" in owner.browser.get(PAGE).text


def test_the_owner_is_told_why_a_backup_failed_until_one_is_made(live, owner, caplog):
    with room_for(100_000):
        daily_backups.chore()
    page = owner.browser.get(PAGE).text
    assert "the disk is full" in page and "There is no backup yet" in page
    assert [record.levelname for record in caplog.records] == ["ERROR"] and not list(backups.folder().iterdir())
    daily_backups.chore()
    page = owner.browser.get(PAGE).text
    assert "backup failed" not in page and "The newest backup was made" in page


def test_the_owner_backs_up_now_and_downloads_a_file_that_restores(live, owner, tmp_path):
    assert PAGE in owner.browser.get("/account").text
    assert owner.browser.post(f"{PAGE}/new").url == PAGE
    (made,) = backups.kept()
    address = f"{PAGE}/{made.file.name}"
    assert address in owner.browser.get(PAGE).text
    reply = owner.browser.get(address)
    assert reply["Cache-Control"] == "no-store" and reply["Content-Disposition"].startswith("attachment")
    (downloaded := tmp_path / "downloaded").write_bytes(reply.getvalue())
    execute(live, "UPDATE campaign_campaign SET name = 'Later'")
    restoring.restore(downloaded)
    assert campaign_name(live) == "Live"


def test_another_referee_can_neither_see_nor_make_nor_download_one(live, owner):
    browser, file = Person(account("Guest", creates_campaigns=True)).browser, plant(DAY)
    replies = [browser.get(PAGE), browser.post(f"{PAGE}/new"), browser.get(f"{PAGE}/{file.name}")]
    assert [reply.status_code for reply in replies] == [403] * 3
    assert PAGE not in browser.get("/account").text


@pytest.mark.parametrize("name", ["journeyman", "..%2Fjourneyman", "20200101-000000-000000-daily"])
def test_only_a_listed_backup_can_be_downloaded(live, owner, name):
    plant(DAY)
    assert owner.browser.get(f"{PAGE}/{name}.sqlite3").status_code == 404


def test_the_page_s_restore_command_names_the_data_folder_and_what_comes_back(live, owner):
    page = owner.browser.get(PAGE).text
    assert f" --data {live.parent} restore FILE" in page and restoring.AS_THEY_WERE in page
