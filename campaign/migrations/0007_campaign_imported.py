from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0006_experience_rate"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="imported",
            field=models.DateTimeField(null=True),
        ),
    ]
