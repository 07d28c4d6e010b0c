"""Makes the database ready for this version, or refuses to touch it."""

import logging
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, OperationalError, ProgrammingError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from campaign import disk
from campaign.hosting import backups, empty_site, site_lock, upgrade_lock
from campaign.models import SiteSecret

SILENT_SECONDS = 10.0
STILL_PREPARING = (
    "Still preparing the database. A large one takes a while to upgrade. "
    "Otherwise another program holds a lock on it, or its pooler has no connection free."
)
log = logging.getLogger(__name__)


def prepare() -> list[str]:
    """Migrates, keeping a backup of an SQLite database that holds anything. Returns what to tell the operator."""
    site_lock.share_until_exit()
    try:
        with _saying_if_slow(), upgrade_lock.held():
            return empty_site.warnings() + _migrate()
    except DatabaseError as error:
        if disk.is_full(error):
            raise CommandError(f"Cannot use the database: {disk.cause_of(error)}. Make room, and try again.") from None
        advice = "Check DATABASE_URL." if connection.vendor != "sqlite" else "If it is damaged, restore a backup."
        raise CommandError(f"Cannot use the database: {str(error).strip()}\n{advice}") from None
    finally:
        connection.close()


def _migrate() -> list[str]:
    is_behind = _is_behind()
    if backups.is_sqlite():
        return _migrate_all_or_nothing() if is_behind else []
    # PostgreSQL commits each migration by itself, so an upgrade may have been cut short in what follows the last one.
    call_command("migrate", verbosity=0, interactive=False)
    return []


def _is_behind() -> bool:
    """Refuses a database that is ahead."""
    executor = MigrationExecutor(connection)
    backups.refuse_if_newer(executor.loader.applied_migrations, "The database")
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _migrate_all_or_nothing() -> list[str]:
    """One transaction holds every migration, so an upgrade that is cut short leaves the database as it was.

    The backup comes just before the commit, so that such an upgrade leaves none to push out older ones. It is read
    through another connection, which sees nothing of the migrations yet.
    """
    # SQLite alters tables with foreign keys off, and cannot turn them off once a transaction has begun.
    with connection.constraint_checks_disabled(), transaction.atomic():
        # Another process may have upgraded it while this one waited for the write lock.
        if not _is_behind():
            return []
        is_new = not connection.introspection.table_names()
        call_command("migrate", verbosity=0, interactive=False)
        if is_new:
            return []
        kept = backups.keep_copy(backups.Occasion.BEFORE_UPGRADE)
    return [f"Backed up to {kept} before upgrading the database."]


@contextmanager
def _saying_if_slow() -> Iterator[None]:
    reminder = threading.Timer(SILENT_SECONDS, log.warning, [STILL_PREPARING])
    reminder.start()
    try:
        yield
    finally:
        reminder.cancel()


def load_secret_key() -> None:
    """Unless the operator gave a secret key, uses the one in the database, which the first start creates."""
    if not settings.SECRET_KEY_GIVEN:
        secret, _ = SiteSecret.objects.get_or_create(pk=1, defaults={"value": secrets.token_urlsafe(50)})
        settings.SECRET_KEY = secret.value


def has_this_versions_tables() -> bool:
    """It raises a database error if the database does not answer."""
    applied = MigrationRecorder(connection).applied_migrations()
    try:
        backups.refuse_if_newer(applied, "The database")
        for model in apps.get_models():
            # No row has this key, but the query names every column.
            list(model._default_manager.filter(pk=0))
    except (CommandError, OperationalError, ProgrammingError):
        return False
    return True
