from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("skills", "0007_spell_out_rules")]
    operations = [migrations.AddField("character", "group", models.CharField(default="", max_length=100))]
