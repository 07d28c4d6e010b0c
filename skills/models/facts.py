"""Dated facts. Each stops counting when its journal entry is voided."""

from django.db import models

from campaign import limits
from campaign.models import Entry
from skills.models.base import InCampaign
from skills.models.catalogue import Skill
from skills.models.characters import Character
from skills.models.event_columns import event_constraints
from skills.rules import EventKind, Source

# A rank from any other source is worked out, and never stored.
STORED_SOURCES = (Source.OPENING, Source.REFEREE, Source.PICK)


class Fact(InCampaign):
    # Entries go only with their whole campaign. With nothing to cascade, Django deletes them without loading them.
    entry = models.ForeignKey(Entry, models.DO_NOTHING, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")

    class Meta(InCampaign.Meta):
        abstract = True


class Taught(Fact):
    """A fact that can name a teacher, with the rank they had then."""

    day = models.PositiveIntegerField()
    teacher = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    teacher_name = models.CharField(max_length=limits.NAME, default="")
    teacher_rank = models.PositiveSmallIntegerField(default=0)

    class Meta(Fact.Meta):
        abstract = True


class SkillLevel(Fact):
    """A rank that was entered, picked or set. An opening rank has no day."""

    day = models.PositiveIntegerField(null=True)
    skill = models.ForeignKey(Skill, models.RESTRICT, related_name="+")
    rank = models.PositiveSmallIntegerField()
    source = models.CharField(max_length=12, choices=[(each.value, each.value) for each in STORED_SOURCES])
    overrules = models.PositiveSmallIntegerField(default=0)


class Course(Taught):
    """`stages` holds each rank's days and the teacher it needs, as the rules had them at enrolment.

    Its JSON is a `CourseStages`. A project has a name in `project`, no skill, and one stage of no rank.
    A booking has `not_before` or `when_free`. Its `day` is when it was made, and its start is never stored.
    """

    skill = models.ForeignKey(Skill, models.RESTRICT, null=True, related_name="+")
    project = models.CharField(max_length=limits.NAME, default="")
    not_before = models.PositiveIntegerField(null=True)
    when_free = models.BooleanField(default=False)
    stages = models.JSONField()
    price = models.PositiveBigIntegerField()
    lesson = models.CharField(max_length=24, default="")
    gives_level = models.BooleanField(default=False)
    calling = models.CharField(max_length=limits.NAME, default="")

    class Meta(Taught.Meta):
        constraints = [
            *InCampaign.Meta.constraints,
            models.CheckConstraint(
                name="course_is_training_or_project", condition=models.Q(skill=None) ^ models.Q(project="")
            ),
        ]


class Event(Taught):
    """An absence, a death, a payment, a lesson owed, or a change to a course.

    `amount` is gold, or the days added to a course. `event_columns.py` says which columns each kind fills.
    A journey that is booked ahead was made on its `day`, and takes effect on `booked_for`. The journey of a teacher
    with no sheet has their name and no character.
    """

    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")  # type: ignore[assignment]
    booked_for = models.PositiveIntegerField(null=True)
    kind = models.CharField(max_length=12, choices=[(each.value, each.value) for each in EventKind])
    course = models.ForeignKey(Course, models.CASCADE, null=True, related_name="+")
    skill = models.ForeignKey(Skill, models.RESTRICT, null=True, related_name="+")
    until = models.PositiveIntegerField(null=True)
    amount = models.BigIntegerField(default=0)
    reason = models.CharField(max_length=limits.NOTE, default="")
    for_xp = models.BooleanField(default=False)

    class Meta(Taught.Meta):
        constraints = [*InCampaign.Meta.constraints, *event_constraints()]


class Award(Fact):
    """Experience, with any bonus counted. One for gold keeps the `gold` that it was for, so a new rate leaves it alone.

    `earned_by` says whether that gold was spent or found. An award for anything else has no gold.
    """

    day = models.PositiveIntegerField()
    gold = models.PositiveBigIntegerField()
    experience = models.PositiveBigIntegerField()
    earned_by = models.CharField(max_length=12, default="spending")


class LevelGrant(Fact):
    """A level that the referee gave, in the class `calling`. One that a project gives has no row."""

    day = models.PositiveIntegerField()
    calling = models.CharField(max_length=limits.NAME, default="")


FACTS_WITH_A_SKILL = (SkillLevel, Course, Event)
FACT_MODELS = (*FACTS_WITH_A_SKILL, Award, LevelGrant)
