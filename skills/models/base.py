from django.db import models

from campaign.ids import new_id
from campaign.models import Campaign


class InCampaign(models.Model):
    """A row of one campaign. Its `uid` is unique only there, so an imported campaign can keep its ids."""

    uid = models.CharField(max_length=24, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["campaign", "uid"], name="%(class)s_id")]
