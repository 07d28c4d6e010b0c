from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("skills", "0018_remove_check_columns"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="extra_points",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="character",
            name="levels",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="savedroll",
            name="modifiers",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="skill",
            name="also",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="skill",
            name="cost",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="skill",
            name="fallback",
            field=models.CharField(default="", max_length=100),
        ),
        migrations.AddField(
            model_name="skill",
            name="resisted_by",
            field=models.CharField(default="", max_length=100),
        ),
        migrations.AlterField(
            model_name="tablerow",
            name="gives",
            field=models.CharField(
                choices=[("chance", "chance"), ("add", "add"), ("rank", "rank"), ("help", "help")], max_length=6
            ),
        ),
    ]
