"""What the books call classes and races."""

from campaign.wording import name_key
from skills.rules.systems.campaign_rules import ClassRule

RACES = ("Human", "Dwarf", "Elf", "Halfling", "Gnome", "Half-Elf", "Half-Orc")

# Each can mean nothing else. A name such as Wizard may be a table's own class, so it is only ever suggested.
OTHER_NAMES = {
    "Assassin": ("Asn",),
    "Cleric": ("C", "Clr"),
    "Dwarf": ("Dwarven",),
    "Elf": ("Elven",),
    "Fighter": ("F", "Ftr", "Fighting-Man"),
    "Halfling": ("Hobbit",),
    "Illusionist": ("Ill",),
    "Magic-User": ("MU", "M-U", "M", "Magicuser"),
    "Paladin": ("Pal",),
    "Ranger": ("Rgr",),
    "Thief": ("T", "Thf"),
}
USUALLY_MEANS = {
    "burglar": "Thief",
    "mage": "Magic-User",
    "priest": "Cleric",
    "rogue": "Thief",
    "warrior": "Fighter",
    "wizard": "Magic-User",
}


def printed_class(name: str, skills: tuple[str, ...] = (), *, thief: bool = False) -> ClassRule:
    return ClassRule(name, skills, thief, also=OTHER_NAMES.get(name, ()))


def is_a_printed_race(name: str) -> bool:
    return name_key(name) in map(name_key, RACES)
