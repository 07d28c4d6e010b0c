from django.db import models

from campaign.ids import new_id
from campaign.models import Campaign
from skills.models.stored import REQUEST_JSON
from skills.rules import CheckRequest


class InCampaign(models.Model):
    """A row of one campaign. Its `uid` is unique only there, so an imported campaign can keep its ids."""

    uid = models.CharField(max_length=24, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["campaign", "uid"], name="%(class)s_id")]


class HoldsACheck(models.Model):
    """A row that keeps a check as it was asked. Read and set `asked`, whose JSON is `request`."""

    request = models.JSONField()

    class Meta:
        abstract = True

    @property
    def asked(self) -> CheckRequest:
        return REQUEST_JSON.read(self.request)

    @asked.setter
    def asked(self, request: CheckRequest) -> None:
        self.request = REQUEST_JSON.write(request)
