"""The skills, classes, backgrounds and saved checks that a new campaign begins with. All can be edited."""

from dataclasses import dataclass


@dataclass(frozen=True)
class StarterSkill:
    name: str
    ability: str
    covers: str
    thievery: bool = False
    specialised: bool = False


@dataclass(frozen=True)
class StarterCheck:
    name: str
    skill: str
    chance: str
    visibility: str = "public"
    hazard: bool = False


@dataclass(frozen=True)
class Starters:
    skills: tuple[StarterSkill, ...]
    classes: dict[str, tuple[str, ...]]
    backgrounds: dict[str, tuple[str, ...]]
    checks: tuple[StarterCheck, ...]


THIEF = "Thief"
PLAIN_CLASSES = ("Cleric", "Dwarf", "Elf", "Fighter", "Halfling", "Magic-User", THIEF)

THIEVERY = (
    StarterSkill("Climb", "dex", "Walls, cliffs and ropes", thievery=True),
    StarterSkill("Find and Remove Traps", "int", "Spotting a device and making it safe", thievery=True),
    StarterSkill("Hear Noise", "wis", "Listening at doors and in the dark", thievery=True),
    StarterSkill("Hide", "dex", "Keeping out of sight", thievery=True),
    StarterSkill("Move Silently", "dex", "Getting close unheard", thievery=True),
    StarterSkill("Pick Locks", "dex", "Doors and chests, without the key", thievery=True),
    StarterSkill("Pick Pockets", "dex", "Lifting and palming small things", thievery=True),
)

BACKGROUNDS = {
    "Acolyte": ("Lore",),
    "Apothecary": ("Healing", "Herbalism"),
    "Boatwright": ("Carpentry", "Seamanship"),
    "Carpenter": ("Carpentry",),
    "Drover": ("Animal Handling", "Riding"),
    "Farmer": ("Animal Handling",),
    "Fisher": ("Seamanship", "Swimming"),
    "Forester": ("Woodcraft", "Herbalism"),
    "Herald": ("Etiquette", "Riding"),
    "Hunter": ("Tracking", "Woodcraft"),
    "Innkeeper": ("Haggling",),
    "Jeweller": ("Appraisal",),
    "Mason": ("Stonework",),
    "Merchant": ("Appraisal", "Haggling"),
    "Midwife": ("Healing",),
    "Miner": ("Stonework",),
    "Minstrel": ("Performance", "Etiquette"),
    "Sailor": ("Seamanship", "Navigation"),
    "Scribe": ("Lore",),
    "Smith": ("Smithing",),
}

MIDDLE_ROAD = Starters(
    skills=(
        *THIEVERY,
        StarterSkill("Animal Handling", "wis", "Calming, driving and tending beasts"),
        StarterSkill("Appraisal", "int", "What a gem, a relic or a cargo would fetch"),
        StarterSkill("Carpentry", "dex", "Building and mending in wood"),
        StarterSkill("Etiquette", "cha", "Titles, arms and manners at court"),
        StarterSkill("Haggling", "cha", "Getting a better price"),
        StarterSkill("Healing", "wis", "Wounds, fevers and poisons"),
        StarterSkill("Herbalism", "int", "Which plants cure and which kill"),
        StarterSkill("Lore", "int", "Old scripts, faiths and histories"),
        StarterSkill("Navigation", "int", "Steering by star, chart and coast"),
        StarterSkill("Performance", "cha", "Holding a room with song or story"),
        StarterSkill("Riding", "dex", "Staying in the saddle when it matters"),
        StarterSkill("Seamanship", "dex", "Oar, sail and weather"),
        StarterSkill("Smithing", "str", "Forging and judging metalwork"),
        StarterSkill("Stonework", "int", "Reading tunnels, walls and vaults"),
        StarterSkill("Swimming", "str", "Deep water and strong currents"),
        StarterSkill("Tracking", "wis", "Following a trail"),
        StarterSkill("Woodcraft", "wis", "Finding food, shelter and the way"),
    ),
    classes={**dict.fromkeys(PLAIN_CLASSES, ()), "Ranger": ("Tracking",)},
    backgrounds=BACKGROUNDS,
    checks=(
        StarterCheck("Listen", "Hear Noise", "1-in-6", "blind"),
        StarterCheck("Search", "Search", "1-in-6", "blind"),
        StarterCheck("Forage", "Woodcraft", "1-in-6"),
        StarterCheck("Lost", "Woodcraft", "2-in-6", "secret", hazard=True),
    ),
)

SIMPLE_SKILLS = Starters(
    skills=(
        StarterSkill("Arcana", "int", "Knowing about magic and mysteries, though not casting periods"),
        StarterSkill("Athletics", "dex", "Climbing, swimming and other bodily effort"),
        StarterSkill("Communication", "int", "Being understood, as opposed to being agreed with"),
        StarterSkill("Enterprise", "int", "Buying, selling and handling money"),
        StarterSkill("Focus", "int", "Paying attention, and keeping it"),
        StarterSkill("Investigation", "int", "Hunting for evidence and hidden things"),
        StarterSkill("Languages", "int", "A single tongue, named when it is picked", specialised=True),
        StarterSkill("Military Sciences", "int", "How wars are fought, and were"),
        StarterSkill("Nature/Outdoors", "int", "Surviving and travelling in the wilds, walking or riding"),
        StarterSkill("Performance", "int", "Stagecraft, music and dancing"),
        StarterSkill("Profession", "int", "A single trade, named when it is picked", specialised=True),
        StarterSkill("Social", "int", "Winning people over"),
        StarterSkill("Technical", "int", "Devices and how they work"),
        StarterSkill("Transportation", "dex", "Handling a favoured cart or boat, and keeping it going"),
        *THIEVERY,
    ),
    classes=dict.fromkeys((*PLAIN_CLASSES, "Ranger"), ()),
    backgrounds=dict.fromkeys(BACKGROUNDS, ()),
    checks=(
        StarterCheck("Listen", "Focus", "1-in-6", "blind"),
        StarterCheck("Search", "Investigation", "1-in-6", "blind"),
        StarterCheck("Forage", "Nature/Outdoors", "1-in-6"),
        StarterCheck("Lost", "Nature/Outdoors", "2-in-6", "secret", hazard=True),
    ),
)
