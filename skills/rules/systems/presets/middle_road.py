"""The Middle Road: a bigger die for each rank, bought with gold and months of training."""

from dataclasses import replace

from skills.rules.checks.dice import Dice
from skills.rules.checks.rolls import Visibility
from skills.rules.systems.campaign_rules import CampaignRules, OriginRule, SavedCheckRule, SkillRule
from skills.rules.systems.presets.common import (
    BACKGROUNDS,
    BASIC_CLASSES,
    HEAR_NOISE,
    MOLDVAY_MODIFIERS,
    REFEREE_ROLLS,
    THIEF,
    THIEVERY,
    WATCHFULNESS,
    Preset,
)
from skills.rules.systems.presets.other_games import SECRET_DOORS
from skills.rules.systems.printed_names import printed_class
from skills.rules.systems.starting_places import Outdoors
from skills.rules.systems.system import Note, Rung, System, Topic
from skills.rules.systems.tables import LEVEL, Gives, TableRow

SKILLED, EXPERT, MASTER = 1, 2, 3

NOTES = (
    Note(Topic.RANKS, "The post has thieves alone improve with level. The levels at which they do are ours.", True),
    Note(Topic.RANKS, "Hear Noise counts among the thief skills.", True),
    Note(Topic.RANKS, "A lost level lowers the ranks that levels gave, and spares what was trained.", True),
    Note(Topic.RANKS, "The list of backgrounds and classes, and each skill’s usual ability, are ours.", True),
    Note(Topic.CHECKS, "The post leaves each number to the referee. The four difficulties are ours.", True),
    Note(Topic.CHECKS, "Which skill meets which in a contest is ours, after the post’s thief and cleric.", True),
    Note(Topic.CHECKS, "The referee rerolls or awards a tie.", True),
    Note(Topic.CHANCES, "The ability’s modifier plays no part in a module’s chance.", True),
    Note(Topic.CHANCES, "Go by the dice alone, without any flat addition, and round up to the next column.", True),
    Note(Topic.CHANCES, "Past 20, the d% column is a percentage of the highest total, with halves rounded up.", True),
    Note(Topic.CHANCES, "Help narrows the chance of a hazard, where success is escaping it.", True),
    Note(Topic.CHANCES, "The referee may trim the bonus, as on a steep curve like 3d6."),
    Note(Topic.TRAINING, "The post gives its times in months. How many days make a month is ours.", True),
    Note(Topic.TRAINING, "The fee is paid on the first day.", True),
    Note(Topic.TRAINING, "A character takes one course at a time. A teacher is busy, and may have many pupils.", True),
    Note(Topic.TRAINING, "There is no adventuring during a course."),
    Note(Topic.TRAINING, "If the pupil or the teacher leaves or dies, the course waits and keeps its days.", True),
)

SYSTEM = System(
    preset="middle-road",
    title="The Middle Road",
    credit="“Skills: The Middle Road”, by Benjamin David, A Rod of Lordly Might, 12 March 2009",
    ranks=(
        Rung("unskilled", Dice(1, 6)),
        Rung("skilled", Dice(1, 8), days=30, price=1_000, teacher=EXPERT, bonuses=(1, 1, 2, 3, 15)),
        Rung("expert", Dice(1, 10), days=90, price=3_000, teacher=MASTER, bonuses=(1, 2, 4, 5, 25)),
        Rung("master", Dice(1, 12), days=180, price=10_000, bonuses=(2, 3, 5, 8, 40)),
    ),
    difficulties=(("easy", 3), ("fair", 5), ("hard", 8), ("daunting", 10)),
    fallback="fair",
    modifiers=MOLDVAY_MODIFIERS,
    top_face=True,
    notes=NOTES,
)

SKILLS = (
    *(replace(skill, fallback="1-in-6") if skill.name == HEAR_NOISE.name else skill for skill in THIEVERY),
    SkillRule("Animal Handling", "wis", "Calming, driving and tending beasts"),
    SkillRule("Appraisal", "int", "What a gem, a relic or a cargo would fetch"),
    SkillRule("Carpentry", "dex", "Building and mending in wood"),
    SkillRule("Etiquette", "cha", "Titles, arms and manners at court"),
    SECRET_DOORS,
    SkillRule("Haggling", "cha", "Getting a better price"),
    SkillRule("Healing", "wis", "Wounds, fevers and poisons"),
    SkillRule("Herbalism", "int", "Which plants cure and which kill"),
    SkillRule("Lore", "int", "Old scripts, faiths and histories"),
    SkillRule("Navigation", "int", "Steering by star, chart and coast"),
    SkillRule("Performance", "cha", "Holding a room with song or story"),
    SkillRule("Riding", "dex", "Staying in the saddle when it matters"),
    SkillRule("Seamanship", "dex", "Oar, sail and weather"),
    SkillRule("Smithing", "str", "Forging and judging metalwork"),
    SkillRule("Stonework", "int", "Reading tunnels, walls and vaults"),
    SkillRule("Swimming", "str", "Deep water and strong currents"),
    SkillRule("Tracking", "wis", "Following a trail"),
    SkillRule("Woodcraft", "wis", "Finding food, shelter and the way"),
    WATCHFULNESS,
)
# Each of these is the trade of one background.
TRADES = (
    SkillRule("Boatbuilding", "int", "Laying down a hull, and patching one"),
    SkillRule("Cooking", "wis", "Feeding a crowd, and brewing for it"),
    SkillRule("Farming", "wis", "Soil, seasons and crops"),
    SkillRule("Fishing", "wis", "Nets, lines and where to cast them"),
    SkillRule("Jewellery", "dex", "Cutting stones, and setting them in gold"),
    SkillRule("Masonry", "str", "Dressing stone, and building with it"),
    SkillRule("Midwifery", "wis", "Seeing mother and child through a birth"),
    SkillRule("Mining", "str", "Following a seam, and shoring a shaft"),
    SkillRule("Penmanship", "dex", "A fair copy, or a good likeness of another’s hand"),
    SkillRule("Rites", "wis", "Prayers, burials and holy days"),
)

THIEF_STEPS = ((1, SKILLED), (5, EXPERT), (9, MASTER))

MIDDLE_ROAD = Preset(
    "Four ranks from d6 to d12, bought with gold, a teacher and months of training.",
    CampaignRules(
        SYSTEM,
        tables=tuple(TableRow(skill.name, THIEF, LEVEL, Gives.RANK, THIEF_STEPS) for skill in THIEVERY),
        skills=(*SKILLS, *TRADES),
        classes=(*BASIC_CLASSES, printed_class("Ranger", ("Tracking",))),
        backgrounds=tuple(OriginRule(name, skills) for name, skills in BACKGROUNDS.items()),
        saved_checks=(
            SavedCheckRule("Listen", "Hear Noise", visibility=Visibility.BLIND),
            SavedCheckRule("Search", SECRET_DOORS.name, "1-in-6", Visibility.BLIND),
            SavedCheckRule("Forage", "Woodcraft", "1-in-6"),
            SavedCheckRule("Lost", "Woodcraft", "2-in-6", Visibility.SECRET, hazard=True),
        ),
        referee_rolls=REFEREE_ROLLS,
    ),
    has_own_thieves=True,
    fallback_in_thieves_skills="5%",
    fallback_in_kept_skills="1-in-6",
    outdoors=Outdoors(forage="1-in-6"),
)
