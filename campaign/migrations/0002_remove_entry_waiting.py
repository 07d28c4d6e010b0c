from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0001_initial"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="entry",
            name="entry_waiting",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="waiting",
        ),
    ]
