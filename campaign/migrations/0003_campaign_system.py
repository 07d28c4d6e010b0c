from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0002_remove_entry_waiting")]

    operations = [migrations.AddField("campaign", "system", models.TextField(default=""))]
