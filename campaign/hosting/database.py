"""Makes the database ready for this version, or refuses to touch it."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from campaign.hosting import backups, empty_site
from campaign.models import SiteSecret

MIGRATION_LOCK = 0x4A6F75726E6579


def prepare() -> list[str]:
    """Migrates, after backing up an SQLite database that holds anything. Returns what to tell the operator."""
    try:
        with _one_at_a_time():
            return empty_site.warnings() + _migrate()
    except DatabaseError as error:
        advice = "Check DATABASE_URL." if connection.vendor != "sqlite" else "If it is damaged, restore a backup."
        raise CommandError(f"Cannot use the database: {str(error).strip()}\n{advice}") from None


def _migrate() -> list[str]:
    executor = MigrationExecutor(connection)
    applied: Iterable[tuple[str, str]] = executor.loader.applied_migrations
    backups.refuse_if_newer(applied, "The database")
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return []
    notes = []
    if applied and connection.vendor == "sqlite":
        notes.append(f"Backed up to {backups.keep_copy('before-upgrade')} before upgrading the database.")
    call_command("migrate", verbosity=0, interactive=False)
    return notes


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Several machines may start against one PostgreSQL together. The lock goes with the connection."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    try:
        yield
    finally:
        connection.close()


def load_secret_key() -> None:
    """Unless the operator gave a secret key, uses the one in the database, which the first start creates."""
    if not settings.SECRET_KEY_GIVEN:
        secret, _ = SiteSecret.objects.get_or_create(pk=1, defaults={"value": secrets.token_urlsafe(50)})
        settings.SECRET_KEY = secret.value
