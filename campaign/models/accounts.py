"""People, and the secrets that let them in."""

from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from campaign import limits
from campaign.ids import new_id


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=self.model.normalize_username(username or ""))


class User(AbstractBaseUser):
    """An account with a `home` was made by a player's link: it has no password, and belongs to that one campaign."""

    uid = models.CharField(max_length=24, default=new_id, unique=True)
    username = models.CharField(max_length=limits.NAME, unique=True)
    name = models.CharField(max_length=limits.NAME)
    is_owner = models.BooleanField(default=False)
    creates_campaigns = models.BooleanField(default=False)
    is_sample = models.BooleanField(default=False)
    home = models.ForeignKey("Campaign", models.CASCADE, null=True, related_name="+")

    objects: ClassVar[UserManager] = UserManager()
    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name

    @classmethod
    def normalize_username(cls, username: str) -> str:
        """Phones capitalise names and add spaces, so neither counts."""
        return " ".join(super().normalize_username(username).casefold().split())


class Token(models.Model):
    """A key to the API."""

    uid = models.CharField(max_length=24, default=new_id, unique=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=limits.NAME)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Invitation(models.Model):
    """A link that works once."""

    class Kind(models.TextChoices):
        OWNER = "owner"
        REFEREE = "referee"
        SEAT = "seat"
        RECOVERY = "recovery"

    uid = models.CharField(max_length=24, default=new_id, unique=True)
    kind = models.CharField(max_length=12, choices=Kind)
    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()
    member = models.ForeignKey("Member", models.CASCADE, null=True, related_name="invitations")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.kind} invitation"


class Receipt(models.Model):
    """The reply to a keyed request, kept so that a repeat of it acts no more."""

    key = models.CharField(max_length=64, primary_key=True)
    fingerprint = models.CharField(max_length=64)
    reply = models.JSONField(null=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.key


class SiteSecret(models.Model):
    """Signs sessions. It lives in the database so that backups hold it, and so do all the machines of one site."""

    value = models.CharField(max_length=200)

    def __str__(self) -> str:
        return "the site's secret"
