from typing import Any

from django.db import migrations, models
from django.utils import timezone


def forget_old_errors(apps: Any, schema_editor: Any) -> None:
    """An error now means that posting is failing, but these were kept however many posts arrived after them."""
    webhooks = apps.get_model("skills", "Webhook").objects.using(schema_editor.connection.alias)
    webhooks.filter(stopped=False).update(last_error="", last_error_at=None)


class Migration(migrations.Migration):
    dependencies = [("skills", "0013_projects_and_bookings")]
    operations = [
        migrations.AddField("webhook", "last_arrived_at", models.DateTimeField(null=True)),
        migrations.AddField("webhook", "posts_given_up", models.PositiveIntegerField(default=0)),
        migrations.AddField("webhook", "limited_until", models.DateTimeField(default=timezone.now)),
        migrations.AddField("webhook", "retry_at", models.DateTimeField(default=timezone.now)),
        migrations.RunPython(forget_old_errors, migrations.RunPython.noop),
    ]
