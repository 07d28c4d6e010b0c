"""What a preset is, and the lists that several of them start with."""

from dataclasses import dataclass

from skills.rules.checks.rolls import Visibility
from skills.rules.systems.campaign_rules import CampaignRules, ClassRule, OriginRule, SkillRule


@dataclass(frozen=True)
class Preset:
    """Rules that a campaign can begin from. `summary` is the one sentence shown beside the choice."""

    summary: str
    rules: CampaignRules

    @property
    def key(self) -> str:
        return self.rules.system.preset

    @property
    def title(self) -> str:
        return self.rules.system.title


MOLDVAY_MODIFIERS = ((1, -3), (4, -2), (6, -1), (9, 0), (13, 1), (16, 2), (18, 3))
THIEF = "Thief"
BASIC_CLASSES = (
    *map(ClassRule, ("Cleric", "Dwarf", "Elf", "Fighter", "Halfling", "Magic-User")),
    ClassRule(THIEF, thief=True),
)
THIEVERY = (
    SkillRule("Climb", "dex", "Walls, cliffs and ropes", thievery=True),
    SkillRule("Find and Remove Traps", "int", "Spotting a device and making it safe", thievery=True),
    SkillRule("Hear Noise", "wis", "Listening at doors and in the dark", visibility=Visibility.BLIND, thievery=True),
    SkillRule("Hide", "dex", "Keeping out of sight", thievery=True),
    SkillRule("Move Silently", "dex", "Getting close unheard", thievery=True),
    SkillRule("Pick Locks", "dex", "Doors and chests, without the key", thievery=True),
    SkillRule("Pick Pockets", "dex", "Lifting and palming small things", thievery=True),
)

# Each background, with the skills that it covers under the Middle Road.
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

PLAIN_BACKGROUNDS = tuple(map(OriginRule, BACKGROUNDS))
