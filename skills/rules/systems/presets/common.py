"""What a preset is, and the lists that several of them start with."""

from dataclasses import dataclass, field, replace

from skills.rules.checks.rolls import Visibility
from skills.rules.systems.campaign_rules import CampaignRules, OriginRule, RefereeRollRule, SkillRule
from skills.rules.systems.printed_names import printed_class
from skills.rules.systems.starting_places import SURPRISE, Outdoors


@dataclass(frozen=True)
class Preset:
    """Rules that a campaign can begin from. `summary` is the one sentence shown beside the choice.

    Beside a book, the two fallbacks are for a thief's skill, and for any other that the book keeps for a few.
    """

    summary: str
    rules: CampaignRules
    has_own_thieves: bool = False
    fallback_in_thieves_skills: str = ""
    fallback_in_kept_skills: str = ""
    outdoors: Outdoors = field(default_factory=Outdoors)

    @property
    def key(self) -> str:
        return self.rules.system.preset

    @property
    def title(self) -> str:
        return self.rules.system.title


MOLDVAY_MODIFIERS = ((1, -3), (4, -2), (6, -1), (9, 0), (13, 1), (16, 2), (18, 3))
THIEF = "Thief"
BASIC_CLASSES = (
    *map(printed_class, ("Cleric", "Dwarf", "Elf", "Fighter", "Halfling", "Magic-User")),
    printed_class(THIEF, thief=True),
)
# Every preset and book uses these names, so a book's rows land on a preset's skills.
WATCHFULNESS = SkillRule("Watchfulness", "wis", "Noticing a lurker, or a hand in a purse")
CLIMB = SkillRule("Climb", "dex", "Walls, cliffs and ropes", also=("Climb Walls", "Climb Sheer Surfaces"))
TRAPS = SkillRule(
    "Find and Remove Traps",
    "int",
    "Spotting a device and making it safe",
    also=("Find/Remove Traps", "Find or Remove Treasure Traps", "Remove Traps", "Traps", "Delicate Tasks and Traps"),
)
HEAR_NOISE = SkillRule(
    "Hear Noise",
    "wis",
    "Listening at doors and in the dark",
    visibility=Visibility.BLIND,
    also=("Listen", "Hear Sounds"),
)
HIDE = SkillRule("Hide", "dex", "Keeping out of sight", resisted_by=WATCHFULNESS.name, also=("Hide in Shadows",))
MOVE_SILENTLY = SkillRule(
    "Move Silently", "dex", "Getting close unheard", resisted_by=HEAR_NOISE.name, also=("Move Quietly",)
)
PICK_LOCKS = SkillRule("Pick Locks", "dex", "Doors and chests, without the key", also=("Open Locks",))
PICK_POCKETS = SkillRule("Pick Pockets", "dex", "Lifting and palming small things", resisted_by=WATCHFULNESS.name)
THIEVERY = tuple(
    replace(skill, thievery=True) for skill in (CLIMB, TRAPS, HEAR_NOISE, HIDE, MOVE_SILENTLY, PICK_LOCKS, PICK_POCKETS)
)

REACTIONS = """\
2: Attacks at once
3-5: Hostile, and looking for an excuse
6-8: Wary, and waits to see
9-11: Willing to talk
12: Glad to help"""
REACTION = RefereeRollRule(
    "Reaction", "2d6", REACTIONS, ability="cha", modifiers={"1": -2, "4": -1, "9": 0, "13": 1, "18": 2}
)
MORALE = RefereeRollRule(
    "Morale", "2d6", "\n".join(f"{total}: Stands if its morale is {total} or more" for total in range(2, 13))
)
REFEREE_ROLLS = (RefereeRollRule("Wandering monsters", "1-in-6"), RefereeRollRule(SURPRISE, "2-in-6"), REACTION, MORALE)

# Each background, with the skills that it covers under the Middle Road.
BACKGROUNDS = {
    "Acolyte": ("Lore", "Rites"),
    "Apothecary": ("Healing", "Herbalism"),
    "Boatwright": ("Boatbuilding", "Carpentry", "Seamanship"),
    "Carpenter": ("Carpentry",),
    "Drover": ("Animal Handling", "Riding"),
    "Farmer": ("Animal Handling", "Farming"),
    "Fisher": ("Fishing", "Seamanship", "Swimming"),
    "Forester": ("Woodcraft", "Herbalism"),
    "Herald": ("Etiquette", "Riding"),
    "Hunter": ("Tracking", "Woodcraft"),
    "Innkeeper": ("Cooking", "Haggling"),
    "Jeweller": ("Appraisal", "Jewellery"),
    "Mason": ("Masonry", "Stonework"),
    "Merchant": ("Appraisal", "Haggling"),
    "Midwife": ("Healing", "Midwifery"),
    "Miner": ("Mining", "Stonework"),
    "Minstrel": ("Performance", "Etiquette"),
    "Sailor": ("Seamanship", "Navigation"),
    "Scribe": ("Lore", "Penmanship"),
    "Smith": ("Smithing",),
}

PLAIN_BACKGROUNDS = tuple(map(OriginRule, BACKGROUNDS))
