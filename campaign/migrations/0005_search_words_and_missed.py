from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0004_remove_rules_and_settings"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="secret_words",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="entry",
            name="words",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="looked_to",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="missed_after",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="member",
            name="missed_to",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(condition=models.Q(("words", None)), fields=["campaign"], name="entry_without_words"),
        ),
    ]
