"""What waits for someone's answer: a check that the referee has called for, and a player's request to train."""

from django.db import models

from campaign import limits
from campaign.models import Entry
from skills.models.base import HoldsACheck, InCampaign
from skills.models.characters import Character


class Pending(InCampaign):
    """`entry` tells of it in the log. Once it no longer waits, undoing the entry `closed_by` opens it again."""

    entry = models.OneToOneField(Entry, models.DO_NOTHING, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    waiting = models.BooleanField(default=True)
    closed_by = models.ForeignKey(Entry, models.DO_NOTHING, null=True, related_name="+")

    class Meta(InCampaign.Meta):
        abstract = True
        indexes = [models.Index(fields=["campaign"], name="%(class)s_waiting", condition=models.Q(waiting=True))]


class CalledCheck(Pending, HoldsACheck):
    """One character's part in a call. The parts of one call share their entries' batch, and have the same opponents."""

    @property
    def skill(self) -> str:
        return self.asked.attempts[0].entrant.skill


class TrainingRequest(Pending):
    """A teacher with a sheet is `teacher`. Any teacher has a name and a rank, as they were when it was asked.

    A request for a project has its name, days and price, and no skill or rank.
    """

    # This is a name, since anyone may learn a skill that is on no list.
    skill = models.CharField(max_length=limits.NAME)
    rank = models.PositiveSmallIntegerField()
    teacher = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    teacher_name = models.CharField(max_length=limits.NAME, default="")
    teacher_rank = models.PositiveSmallIntegerField(default=0)
    lesson = models.CharField(max_length=24, default="")
    project = models.CharField(max_length=limits.NAME, default="")
    days = models.PositiveIntegerField(null=True)
    price = models.PositiveBigIntegerField(null=True)
    # `Enrolment` says what these mean.
    price_dice = models.CharField(max_length=limits.NAME, default="")
    days_dice = models.CharField(max_length=limits.NAME, default="")
    gives_level = models.BooleanField(default=False)
    calling = models.CharField(max_length=limits.NAME, default="")
    levels_counted_on = models.PositiveIntegerField(null=True)


PENDING_MODELS = (CalledCheck, TrainingRequest)
