"""A campaign's table rows, and the record of each change to its rules. Its system is `Campaign.system`."""

from django.db import models

from campaign import limits
from campaign.models import Entry
from skills.models.base import InCampaign
from skills.models.catalogue import Skill
from skills.rules import Gives


class TableRow(InCampaign):
    """What a class or race has in one skill. `who` is empty for everyone, and `steps` is a `RowSteps`."""

    skill = models.ForeignKey(Skill, models.CASCADE, related_name="+")
    who = models.CharField(max_length=limits.NAME, default="")
    # This is `level`, or an ability's short name.
    by = models.CharField(max_length=5)
    gives = models.CharField(max_length=6, choices=[(each.value, each.value) for each in Gives])
    steps = models.JSONField()


class RulesChange(InCampaign):
    """The rules file as it was `before` and `after` the change that `entry` tells of, so that it can be undone."""

    entry = models.OneToOneField(Entry, models.DO_NOTHING, related_name="+")
    before = models.JSONField()
    after = models.JSONField()
