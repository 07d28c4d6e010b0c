"""The journal: one entry for everything that happens in a campaign."""

from django.db import models
from django.utils import timezone

from campaign import limits
from campaign.ids import new_id
from campaign.models.campaigns import Campaign, Member


class Audience(models.TextChoices):
    """Referees see every entry. These say which players do."""

    TABLE = "table", "All, unless it is about a hidden character"
    OWN = "own", "Those who play the characters it is about"
    REFEREES = "referees", "None"
    REVEALED = "revealed", "All, whoever it is about"


class Entry(models.Model):
    """Entries are voided, never erased.

    `subject` and `other` are the ids of the characters it is about, and `topic` the key of its skill.
    `batch` joins the entries of one change or one group check. `says` is its sentence, in the parts that
    `campaign.journal.sentences` describes.

    `words` is what every reader of the entry sees, folded for searching, and `secret_words` is what referees see
    besides. Both are derived, so a campaign file leaves them out. An entry with null `words` is read at each search.
    """

    uid = models.CharField(max_length=24, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    day = models.PositiveIntegerField()
    kind = models.CharField(max_length=16)
    audience = models.CharField(max_length=12, choices=Audience)
    batch = models.CharField(max_length=24)
    subject = models.CharField(max_length=24, default="")
    other = models.CharField(max_length=24, default="")
    topic = models.TextField(default="")
    says = models.JSONField(default=list)
    data = models.JSONField(default=dict)
    words = models.TextField(null=True)  # noqa: DJ001
    secret_words = models.TextField(default="")
    actor = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+", db_index=False)
    actor_name = models.CharField(max_length=limits.NAME)
    written = models.DateTimeField(default=timezone.now)
    # Entries go only with their whole campaign, so there is nothing to cascade.
    voided_by = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="+")

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["campaign", "uid"], name="entry_id")]
        indexes = [
            models.Index(fields=["campaign", "id"], name="entry_order"),
            models.Index(fields=["campaign", "kind", "id"], name="entry_kind"),
            models.Index(fields=["campaign", "batch", "id"], name="entry_batch"),
            models.Index(fields=["actor", "id"], name="entry_actor"),
            models.Index(fields=["campaign"], name="entry_without_words", condition=models.Q(words=None)),
        ]

    def __str__(self) -> str:
        return f"{self.kind} on day {self.day}"
