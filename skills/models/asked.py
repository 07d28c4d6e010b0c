"""The checks that each seat has asked for lately, kept so that the last can be repeated."""

from django.db import models

from campaign.models import Member
from skills.models.base import HoldsACheck
from skills.models.stored import REFEREE_REQUEST_JSON
from skills.rules import RefereeRollRequest


class AskedCheck(HoldsACheck):
    """A check as it was asked, which no later correction alters. `batch` is that of the entries that it made.

    One of the `REFEREES_OWN` holds a `referee_request` in place of `asked`.
    """

    class Manner(models.TextChoices):
        ROLLED = "rolled"
        CALLED = "called"
        ANSWERED = "answered"
        REFEREES_OWN = "referees-own"

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    batch = models.CharField(max_length=24)
    manner = models.CharField(max_length=12, choices=Manner)
    # Set while all of its rolls are void, or all of its calls withdrawn.
    void = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["member", "id"], name="asked_by_seat")]

    def __str__(self) -> str:
        return f"a check {self.manner} by {self.member}"

    @property
    def referee_request(self) -> RefereeRollRequest:
        return REFEREE_REQUEST_JSON.read(self.request)
