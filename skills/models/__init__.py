from skills.models.catalogue import Background, CharacterClass, KnownTeacher, Origin, SavedCheck, Skill
from skills.models.characters import Character
from skills.models.discord import Post, Webhook
from skills.models.facts import FACT_MODELS, Course, Event, SkillLevel
from skills.models.kinds import Kind

__all__ = [
    "FACT_MODELS",
    "Background",
    "Character",
    "CharacterClass",
    "Course",
    "Event",
    "Kind",
    "KnownTeacher",
    "Origin",
    "Post",
    "SavedCheck",
    "Skill",
    "SkillLevel",
    "Webhook",
]
