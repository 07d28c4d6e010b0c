from skills.models.asked import AskedCheck
from skills.models.catalogue import (
    Background,
    CharacterClass,
    KnownTeacher,
    Light,
    Origin,
    Place,
    SavedCheck,
    SavedRoll,
    Skill,
)
from skills.models.characters import Character, SheetChance
from skills.models.discord import Post, Webhook
from skills.models.facts import FACT_MODELS, FACTS_WITH_A_SKILL, Award, Course, Event, LevelGrant, SkillLevel
from skills.models.house_rules import RulesChange, TableRow
from skills.models.kinds import Kind
from skills.models.pending import PENDING_MODELS, CalledCheck, Pending, TrainingRequest
