"""Leaves each entry's search words null, for `fill_missing_words` to fill once the last migration has run.

The words must be those that the running version shows, so a migration, which never changes, cannot make them.
"""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaign", "0005_search_words_and_missed"), ("skills", "0010_starting_rolls")]
