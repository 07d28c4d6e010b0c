"""Gives entries the words by which the log's search finds them, where a migration has left those null."""

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from campaign.models import Entry
from skills.selectors.searching import search_columns

BATCH = 2_000


def fill_missing_words(**signal: object) -> None:
    """Runs after `migrate`. It does nothing if that stopped early, since today's code reads only today's rows."""
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    entries = Entry.objects.filter(words=None).order_by("pk").values_list("pk", "kind", "says", "data")
    update = f"UPDATE {Entry._meta.db_table} SET words = %s, secret_words = %s WHERE id = %s"
    rows = list(entries[:BATCH])
    while rows:
        columns = [(*search_columns(kind, says, data), key) for key, kind, says, data in rows]
        # A sentence with a date or a secret in it never has fixed words.
        filled = [(words, secret_words, key) for words, secret_words, key in columns if words is not None]
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(update, filled)
        last_key = rows[-1][0]
        rows = list(entries.filter(pk__gt=last_key)[:BATCH])
