from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0008_account_ids"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="earned_by",
            field=models.CharField(default="spending", max_length=12),
        ),
        migrations.AddField(
            model_name="campaign",
            name="level_training",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="member",
            name="address",
            field=models.CharField(default="", max_length=300),
        ),
    ]
