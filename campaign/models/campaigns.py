"""Campaigns, and the seats at their tables."""

import json
from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign import limits
from campaign.calendars.almanac import Almanac, Date
from campaign.calendars.shape import CALENDAR_JSON
from campaign.errors import Forbidden
from campaign.ids import new_id


@lru_cache(maxsize=256)
def _almanac(calendar: str, epoch: int) -> Almanac:
    return Almanac(CALENDAR_JSON.read(json.loads(calendar)), epoch)


@lru_cache(maxsize=2048)
def _address(name: str, *ids: Any) -> str:
    """A page names dozens of addresses, and most are the same each time."""
    return reverse(name, args=ids)


class Campaign(models.Model):
    """`day` counts from the campaign's start; the calendar and its `epoch` only label days.

    Every write draws a new `revision` at random, and a new `stamp` too if more than the log may have changed.
    They are the versions under which `campaign.cache` keeps what each process has worked out.
    """

    uid = models.CharField(max_length=24, default=new_id, unique=True)
    name = models.CharField(max_length=limits.NAME)
    # The skill system, as JSON that only the `skills` app reads.
    system = models.TextField(default="")
    day = models.PositiveIntegerField(default=0)
    calendar = models.TextField()
    epoch = models.BigIntegerField(default=0)
    # Tied to real time: `pace_days` pass in the game for every `pace_real_days`, counted from these two moments.
    pace_days = models.PositiveIntegerField(default=0)
    pace_real_days = models.PositiveIntegerField(default=1)
    pace_from_day = models.PositiveIntegerField(default=0)
    pace_from_time = models.DateTimeField(null=True)
    # The experience for each 100 gp, and whether gold earns it when spent or when found. With 0, it earns none.
    experience_rate = models.PositiveIntegerField(default=0)
    earned_by = models.CharField(max_length=12, default="spending")
    # The usual project for a level, as JSON that only the `skills` app reads. It is empty if there is none.
    level_training = models.TextField(default="")
    # When it was made from an export, which tells it from the campaign that was exported.
    imported = models.DateTimeField(null=True)
    is_sample = models.BooleanField(default=False)
    revision = models.BigIntegerField(default=0)
    stamp = models.CharField(max_length=24, default=new_id)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Each request loads its campaign afresh, so what is put here lasts for one request. Copies share it.
        self.in_hand: dict[Hashable, tuple[str, Any]] = {}

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.url("table")

    def url(self, name: str, *ids: Any) -> str:
        return _address(name, self.uid, *ids)

    @property
    def almanac(self) -> Almanac:
        return _almanac(self.calendar, self.epoch)

    @almanac.setter
    def almanac(self, almanac: Almanac) -> None:
        self.calendar = json.dumps(CALENDAR_JSON.write(almanac.calendar))
        self.epoch = almanac.epoch

    @property
    def today(self) -> Date:
        return self.almanac.date(self.day)

    @property
    def days_behind(self) -> int:
        """How far real time has run ahead of the campaign, if the two are tied."""
        if not self.pace_from_time:
            return 0
        seconds = int((timezone.now() - self.pace_from_time).total_seconds())
        due = self.pace_from_day + seconds * self.pace_days // (self.pace_real_days * 86_400)
        return max(0, min(due, limits.LAST_DAY) - self.day)


class Role(models.TextChoices):
    PLAYER = "player"
    REFEREE = "referee"


class Member(models.Model):
    """A seat at one table, perhaps not yet taken. `revision` rises only with what this seat may see.

    The last three columns are places in the journal, by primary key. The seat's sheet has kept up with the entries as
    far as `looked_to`, and tells of those after `missed_after` and up to `missed_to` until they are dismissed.
    """

    uid = models.CharField(max_length=24, default=new_id, unique=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    name = models.CharField(max_length=limits.NAME)
    role = models.CharField(max_length=12, choices=Role, default=Role.PLAYER)
    link_digest = models.CharField(max_length=64, null=True, blank=True, unique=True)
    # The site's address when the seat last came to it, or was given a link.
    address = models.CharField(max_length=300, default="")
    revision = models.BigIntegerField(default=0)
    looked_to = models.BigIntegerField(null=True)
    missed_after = models.BigIntegerField(default=0)
    missed_to = models.BigIntegerField(default=0)

    # Set while a referee views the table from this seat.
    borrowed = False

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_referee(self) -> bool:
        return self.role == Role.REFEREE

    @property
    def has_a_password(self) -> bool:
        return bool(self.user and self.user.has_usable_password())

    @property
    def sits_at_a_copy(self) -> bool:
        """Whether this campaign was imported, and its holder also sits at an older one of the same name."""
        if not (self.campaign.imported and self.user_id):
            return False
        older = Member.objects.filter(user=self.user_id, campaign__lt=self.campaign_id)
        return older.filter(campaign__name=self.campaign.name).exists()

    @property
    def viewpoint(self) -> str:
        """Seats with the same viewpoint see the same party, through the same links."""
        return f"{self.campaign.uid} {self.uid if self.borrowed else self.role}"

    def require_referee(self, to: str) -> None:
        if not self.is_referee:
            raise Forbidden(f"Only a referee can {to}.")
