"""Gives each entry the words by which the log's search finds it. They are derived, so the present code makes them."""

from typing import Any

from django.db import migrations

from skills.selectors.searching import search_columns

BATCH = 2_000


def fill_search_words(apps: Any, schema_editor: Any) -> None:
    entry = apps.get_model("campaign", "Entry")
    entries = entry.objects.order_by("pk").values_list("pk", "kind", "says", "data")
    update = f"UPDATE {entry._meta.db_table} SET words = %s, secret_words = %s WHERE id = %s"
    rows = list(entries[:BATCH])
    while rows:
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany(update, [(*search_columns(kind, says, data), key) for key, kind, says, data in rows])
        last_key = rows[-1][0]
        rows = list(entries.filter(pk__gt=last_key)[:BATCH])


class Migration(migrations.Migration):
    dependencies = [("campaign", "0005_search_words_and_missed"), ("skills", "0010_starting_rolls")]

    operations = [migrations.RunPython(fill_search_words)]
