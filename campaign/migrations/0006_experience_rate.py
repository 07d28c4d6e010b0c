from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0005_search_words_and_missed"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="experience_rate",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
