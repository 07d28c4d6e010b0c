"""Notices that a site is about to start empty in a data folder that has held one."""

from django.conf import settings
from django.db import connection

from campaign import disk
from campaign.hosting import backups
from campaign.models import User

MARK = "has-held-a-site"
# Version 1.0 left no mark, but it recorded its static files whenever it served.
TRACES = (MARK, "static.sha256")


def warnings() -> list[str]:
    """What to tell the operator. Ask before migrating, which makes a new database look like any other."""
    is_new = User._meta.db_table not in connection.introspection.table_names()
    has_traces = any((settings.DATA_DIR / name).exists() for name in TRACES)
    with disk.skipped_if_full():
        (settings.DATA_DIR / MARK).touch()
    if not is_new and User.objects.exists():
        return []
    kept = backups.kept()
    if not kept and not (is_new and has_traces):
        return []
    warning = f"WARNING: This site is empty, but its data folder, {settings.DATA_DIR}, has held one before."
    if not backups.is_sqlite():
        advice = "If you did not mean to begin again, stop the server and check DATABASE_URL."
        return [warning, f"{advice} Its newest backup is {kept[0].file}" if kept else advice]
    if not kept:
        return [warning, "If you did not mean to begin again, stop the server. Restore a backup, or set DATABASE_URL."]
    return [warning, f"To have it back, stop the server and restore its newest backup, {kept[0].file}"]
