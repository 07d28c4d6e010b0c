"""This is apart from 0017 because PostgreSQL may refuse to alter a table in the transaction that changed its rows."""

from django.db import migrations

from skills.upgrades.second_release import CALL_COLUMNS, SAVED_CHECK_COLUMNS


class Migration(migrations.Migration):
    dependencies = [("skills", "0017_checks_as_asked")]
    operations = [
        *(migrations.RemoveField("savedcheck", name) for name in SAVED_CHECK_COLUMNS),
        *(migrations.RemoveField("calledcheck", name) for name in CALL_COLUMNS),
    ]
