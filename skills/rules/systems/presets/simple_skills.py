"""Simple Skills: 2d6 against a difficulty, with skills picked as levels come."""

from dataclasses import replace

from skills.rules.checks.dice import Dice
from skills.rules.checks.rolls import Visibility
from skills.rules.systems.campaign_rules import CampaignRules, SavedCheckRule, SkillRule
from skills.rules.systems.presets.common import (
    BASIC_CLASSES,
    PLAIN_BACKGROUNDS,
    REFEREE_ROLLS,
    THIEVERY,
    WATCHFULNESS,
    Preset,
)
from skills.rules.systems.printed_names import printed_class
from skills.rules.systems.starting_places import Outdoors
from skills.rules.systems.system import Note, PointsRow, Rung, System, Topic

NOTES = (
    Note(Topic.RANKS, "The post gives training no number, so what an untrained roll takes off is ours.", True),
    Note(Topic.RANKS, "Each skill’s usual ability is ours.", True),
    Note(Topic.RANKS, "Where thieves add half their level, it is rounded down and uses no picks.", True),
    Note(Topic.CHECKS, "The referee judges how hard a task is for each character, and gives them any doubt."),
    Note(Topic.CHECKS, "The referee may name any other number, or add a modifier for the situation.", True),
    Note(Topic.CHECKS, "A task that the referee gives no difficulty is Hard.", True),
    Note(Topic.CHECKS, "The post has no contests, so the rule for them is ours.", True),
    Note(Topic.CHANCES, "A module’s chance is rolled as printed, with only the situation’s modifier.", True),
    Note(Topic.POINTS, "Each language and each trade is a skill of its own."),
    Note(Topic.POINTS, "A pick costs no gold, and can be saved.", True),
    Note(
        Topic.POINTS, "After a lost level the referee decides what goes, and regaining it gives no second pick.", True
    ),
    Note(Topic.TRAINING, "The post has no training. A course that the referee runs uses no pick.", True),
)

SYSTEM = System(
    preset="simple-2d6",
    title="Simple Skills",
    credit="“Simple Skill System For Swords & Wizardry”, a blog post of 21 June 2012",
    ranks=(Rung("untrained", Dice(2, 6), add=-1), Rung("trained", Dice(2, 6))),
    difficulties=(("simple", None), ("hard", 9), ("difficult", 12)),
    fallback="hard",
    own_chances_in_contests=True,
    modifiers=((1, -1), (9, 0), (13, 1)),
    points=(PointsRow("", first=1, then=1, from_level=4, every=3),),
    origins_teach=False,
    claims_own_dice=True,
    notes=NOTES,
)

SKILLS = (
    SkillRule("Arcana", "int", "Knowing about magic and mysteries, though not casting spells"),
    SkillRule("Athletics", "dex", "Climbing, swimming and other bodily effort"),
    SkillRule("Communication", "int", "Being understood, as opposed to being agreed with"),
    SkillRule("Enterprise", "int", "Buying, selling and handling money"),
    SkillRule("Focus", "int", "Paying attention, and keeping it"),
    SkillRule("Investigation", "int", "Hunting for evidence and hidden things", visibility=Visibility.BLIND),
    SkillRule("Languages", "int", "A single tongue, named when it is picked", specialised=True),
    SkillRule("Military Sciences", "int", "How wars are fought, and were"),
    SkillRule("Nature/Outdoors", "int", "Surviving and travelling in the wilds, walking or riding"),
    SkillRule("Performance", "int", "Stagecraft, music and dancing"),
    SkillRule("Profession", "int", "A single trade, named when it is picked", specialised=True),
    SkillRule("Social", "int", "Winning people over"),
    SkillRule("Technical", "int", "Devices and how they work"),
    SkillRule("Transportation", "dex", "Handling a favoured cart or boat, and keeping it going"),
    *(replace(skill, resisted_by="Focus") if skill.resisted_by == WATCHFULNESS.name else skill for skill in THIEVERY),
)

SIMPLE_SKILLS = Preset(
    "Trained or not, on 2d6, with a new skill every three levels.",
    CampaignRules(
        SYSTEM,
        skills=SKILLS,
        classes=(*BASIC_CLASSES, printed_class("Ranger")),
        backgrounds=PLAIN_BACKGROUNDS,
        saved_checks=(
            SavedCheckRule("Listen", "Focus", "1-in-6", Visibility.BLIND),
            SavedCheckRule("Search", "Investigation", "1-in-6", Visibility.BLIND),
            SavedCheckRule("Forage", "Nature/Outdoors", "1-in-6"),
            SavedCheckRule("Lost", "Nature/Outdoors", "2-in-6", Visibility.SECRET, hazard=True),
        ),
        referee_rolls=REFEREE_ROLLS,
    ),
    outdoors=Outdoors("Nature/Outdoors"),
)
