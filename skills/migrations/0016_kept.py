from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("skills", "0015_blind_listening")]
    operations = [
        migrations.AddField("knownteacher", "kept", models.BooleanField(default=True)),
        migrations.AddField("skill", "kept", models.BooleanField(default=True)),
    ]
