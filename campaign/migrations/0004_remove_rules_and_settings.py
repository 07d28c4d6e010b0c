from django.db import migrations


class Migration(migrations.Migration):
    # These two columns go only once they have been read into `system`.
    dependencies = [("campaign", "0003_campaign_system"), ("skills", "0007_spell_out_rules")]

    operations = [migrations.RemoveField("campaign", "rules"), migrations.RemoveField("campaign", "settings")]
