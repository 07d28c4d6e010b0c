"""The lists that a referee keeps: skills, backgrounds, classes, saved checks and rolls, places, lights and teachers."""

from dataclasses import fields

from django.db import models

from campaign import limits
from skills.models.base import HoldsACheck, InCampaign
from skills.models.stored import PLACE_JSON
from skills.rules import LightRule, PlaceRule, RefereeRollRule, SavedCheckRule, Visibility

VISIBILITIES = [(each.value, each.value) for each in Visibility]


class Named(InCampaign):
    name = models.CharField(max_length=limits.NAME)

    class Meta(InCampaign.Meta):
        abstract = True

    def __str__(self) -> str:
        return self.name


class Nameable(Named):
    """Its row is made as soon as a fact names it. Until the referee has `kept` it, it counts only while in use."""

    kept = models.BooleanField(default=True)

    class Meta(Named.Meta):
        abstract = True


class Skill(Nameable):
    """It has a column for each field of `SkillRule`, which says what they mean."""

    ability = models.CharField(max_length=3, default="")
    covers = models.CharField(max_length=limits.NOTE, default="")
    thievery = models.BooleanField(default=False)
    specialised = models.BooleanField(default=False)
    listed = models.BooleanField(default=True)
    target = models.PositiveSmallIntegerField(null=True)
    visibility = models.CharField(max_length=12, choices=VISIBILITIES, default=Visibility.PUBLIC.value)
    fallback = models.CharField(max_length=limits.NAME, default="")
    resisted_by = models.CharField(max_length=limits.NAME, default="")
    cost = models.JSONField(default=dict)
    also = models.JSONField(default=list)
    retry = models.CharField(max_length=limits.NAME, default="")


class Origin(Named):
    """Matched by name to the free text on a character's sheet."""

    skills = models.ManyToManyField(Skill, related_name="%(class)s_set")

    class Meta(Named.Meta):
        abstract = True


class Background(Origin):
    pass


class CharacterClass(Origin):
    thief = models.BooleanField(default=False)
    xp = models.JSONField(default=list)
    also = models.JSONField(default=list)
    race = models.BooleanField(default=False)

    class Meta(Origin.Meta):
        verbose_name = "class"


class SavedCheck(Named, HoldsACheck):
    @property
    def rule(self) -> SavedCheckRule:
        return SavedCheckRule.of(self.name, self.asked)


class SavedRoll(Named):
    """It has a column for each field of `RefereeRollRule`, which says what they mean."""

    roll = models.CharField(max_length=limits.NAME)
    results = models.TextField(default="")
    visibility = models.CharField(max_length=12, default=Visibility.SECRET.value)
    ability = models.CharField(max_length=3, default="")
    modifiers = models.JSONField(default=dict)
    then = models.JSONField(default=list)

    @property
    def rule(self) -> RefereeRollRule:
        visibility = Visibility(self.visibility)
        then = tuple(self.then)
        return RefereeRollRule(self.name, self.roll, self.results, visibility, self.ability, self.modifiers, then)


class Place(Named):
    """It has a column for each field of `PlaceRule`, which says what they mean."""

    step = models.CharField(max_length=4, default="turn")
    rest_every = models.PositiveSmallIntegerField(null=True)
    rolls = models.JSONField(default=list)
    house = models.BooleanField(default=True)

    @property
    def rule(self) -> PlaceRule:
        return PLACE_JSON.read({each.name: getattr(self, each.name) for each in fields(PlaceRule)})


class Light(Named):
    turns = models.CharField(max_length=limits.NAME)
    house = models.BooleanField(default=True)

    @property
    def rule(self) -> LightRule:
        return LightRule(self.name, self.turns, self.house)


class KnownTeacher(Nameable):
    """Someone with no sheet who could teach. Players see the `listed` ones when they plan.

    A teacher has a row for each skill, and goes by name. One who is `hidden` is “a teacher” even to their pupils.
    Until the row is kept, its `rank` and `listed` are worked out from the facts that name the teacher.
    """

    skill = models.ForeignKey(Skill, models.CASCADE, related_name="+")
    rank = models.PositiveSmallIntegerField()
    listed = models.BooleanField(default=True)
    hidden = models.BooleanField(default=False)
