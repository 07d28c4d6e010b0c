from django.db import models

from campaign import limits
from campaign.models import Member
from skills.models.base import InCampaign
from skills.models.catalogue import Skill
from skills.rules import WHOLE


class Character(InCampaign):
    """What is undated about a character. Ranks, gold, experience, new levels and whereabouts follow from the facts."""

    name = models.CharField(max_length=limits.NAME)
    character_class = models.CharField(max_length=limits.NAME, default="")
    race = models.CharField(max_length=limits.NAME, default="")
    group = models.CharField(max_length=limits.NAME, default="")
    level = models.PositiveSmallIntegerField(default=1)
    # The level in each of several classes, by its name, if they differ. `level` is then the highest.
    levels = models.JSONField(default=dict)
    # What the referee has added to the points that the level gives. It may be negative.
    extra_points = models.IntegerField(default=0)
    background = models.CharField(max_length=limits.NAME, default="")
    scores = models.JSONField(default=dict)
    opening_gold = models.BigIntegerField(null=True)
    # Their usual share of treasure, in hundredths of a full one.
    share = models.PositiveSmallIntegerField(default=WHOLE)
    # What they are usually charged on coming home.
    upkeep = models.PositiveBigIntegerField(default=0)
    # `skills.rules.Character` says what these mean.
    gains_counted = models.JSONField(default=dict)
    opening_xp = models.BigIntegerField(null=True)
    xp_bonus = models.SmallIntegerField(default=0)
    next_level_xp = models.PositiveBigIntegerField(null=True)
    next_level_from = models.PositiveIntegerField(default=0)
    hidden = models.BooleanField(default=False)
    player = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    notes = models.TextField(default="")

    def __str__(self) -> str:
        return self.name


class SheetChance(InCampaign):
    """A chance that the referee has written on one sheet. It is rolled exactly as written."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+", db_index=False)
    skill = models.ForeignKey(Skill, models.CASCADE, related_name="+")
    chance = models.CharField(max_length=limits.NAME)

    class Meta(InCampaign.Meta):
        constraints = [
            *InCampaign.Meta.constraints,
            models.UniqueConstraint(fields=["character", "skill"], name="one_chance_a_skill"),
        ]
