from django.db import models

from campaign import limits
from campaign.models import Member
from skills.models.base import InCampaign


class Character(InCampaign):
    """What is undated about a character. Ranks, gold and whereabouts follow from the facts."""

    name = models.CharField(max_length=limits.NAME)
    character_class = models.CharField(max_length=limits.NAME, default="")
    level = models.PositiveSmallIntegerField(default=1)
    background = models.CharField(max_length=limits.NAME, default="")
    scores = models.JSONField(default=dict)
    opening_gold = models.BigIntegerField(null=True)
    hidden = models.BooleanField(default=False)
    player = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    notes = models.TextField(default="")

    def __str__(self) -> str:
        return self.name
