"""The figures of OSRIC, in its third edition."""

from dataclasses import replace

from skills.rules.systems.books import advancement
from skills.rules.systems.books.book import (
    EVERYONE,
    Book,
    additions,
    as_a_thief,
    in_six,
    percentages,
    two_levels_behind,
)
from skills.rules.systems.experience import LevelTraining
from skills.rules.systems.presets.common import MORALE, REACTION
from skills.rules.systems.starting_places import BX_TERRAINS, as_house, dungeon, lights
from skills.rules.systems.system import CertainRow
from skills.rules.systems.tables import Gives, TableRow

TRAPS = "Find and Remove Traps"
# A monk has these too.
STEALTH = (
    percentages("Climb", "Thief", "85 86 87 88 90 92 94 96 98 99"),
    percentages(TRAPS, "Thief", "20 25 30 35 40 45 50 55 60 65 70 75 80 85 90 95 99"),
    percentages("Hide", "Thief", "10 15 20 25 30 35 42 48 55 65 70 75 85 95 99"),
    percentages("Move Silently", "Thief", "15 20 27 33 40 47 55 62 70 78 86 94 99"),
    percentages("Pick Locks", "Thief", "25 29 33 37 42 47 52 57 62 67 72 77 82 87 92 97 99"),
    percentages("Hear Noise", "Thief", "10 - 15 - 20 - 25 - 30 - 35 - 40 - 50 - 55"),
)
THIEF = (
    *STEALTH,
    percentages("Pick Pockets", "Thief", "30 35 40 45 50 55 60 65 70 80 90 100 105 110 115 125"),
    percentages("Read Languages", "Thief", "1 5 15 20 25 30 35 40 45 50 55 60 65 70 75 80"),
)
# The book begins these at a score of 9, and any lower score is given the same.
BY_DEXTERITY = {
    "Hide": {1: -10, 10: -5, 11: 0, 17: 5, 18: 10, 19: 15},
    "Pick Locks": {1: -10, 10: -5, 11: 0, 16: 5, 17: 10, 18: 15, 19: 20},
    "Pick Pockets": {1: -15, 10: -10, 11: -5, 12: 0, 17: 5, 18: 10, 19: 15},
    "Move Silently": {1: -20, 10: -15, 11: -10, 12: -5, 13: 0, 17: 5, 18: 10, 19: 15},
    TRAPS: {1: -15, 10: -10, 11: -5, 12: 0, 17: 5, 18: 10, 19: 15},
}
BY_RACE = {
    "Dwarf": {"Climb": -10, "Pick Locks": 15, "Move Silently": -5, TRAPS: 15, "Read Languages": -5},
    "Elf": {
        "Climb": -5,
        "Hide": 10,
        "Hear Noise": 5,
        "Pick Locks": -5,
        "Pick Pockets": 5,
        "Move Silently": 5,
        TRAPS: 5,
        "Read Languages": 10,
    },
    "Gnome": {"Climb": -15, "Hear Noise": 5, "Pick Locks": 10},
    "Half-Elf": {"Hide": 5, "Pick Pockets": 10},
    "Halfling": {
        "Climb": -15,
        "Hide": 15,
        "Hear Noise": 5,
        "Pick Pockets": 5,
        "Move Silently": 15,
        "Read Languages": -5,
    },
    "Half-Orc": {"Climb": 5, "Hear Noise": 5, "Pick Locks": 5, "Pick Pockets": -5, TRAPS: 5, "Read Languages": -10},
    "Human": {"Climb": 5, "Pick Locks": 5},
}
REACTIONS = """\
1-5: Attacks at once
6-25: Hostile, and looking for an excuse
26-45: Unsure, and inclined to dislike
46-55: Indifferent
56-75: Unsure, and inclined to like
76-95: Friendly
96-100: Glad to help"""
CHARISMA = {1: -25, 4: -20, 5: -15, 6: -10, 7: -5, 8: 0, 13: 5, 14: 10, 15: 15, 16: 25, 17: 30, 18: 35, 19: 40}

# A monster's morale is 50, and 5 more for each hit die.
MORALES = ("1: Stands", *(f"{46 + 5 * dice}: Stands with {dice} HD or more" for dice in range(1, 11)))

OSRIC = Book(
    "osric",
    "OSRIC",
    "The advanced game’s chances for thieves, assassins, monks and rangers, adjusted for race and Dexterity.",
    rows=(
        *THIEF,
        *two_levels_behind("Assassin", THIEF, range(1, 16)),
        *as_a_thief("Monk", STEALTH),
        percentages("Tracking", "Ranger", "90"),
        percentages("Tracking in Town or Dungeon", "Ranger", "65"),
        *(TableRow(skill, EVERYONE, "dex", Gives.ADD, tuple(steps.items())) for skill, steps in BY_DEXTERITY.items()),
        *(row for race, by_skill in BY_RACE.items() for row in additions(race, by_skill)),
        percentages("Hear Noise", EVERYONE, "10"),
        in_six("Find Secret Doors", EVERYONE, {1: 1}),
        in_six("Find Secret Doors", "Elf", {1: 2}),
        in_six("Find Secret Doors", "Half-Elf", {1: 2}),
        in_six("Open Doors", EVERYONE, {1: 1, 8: 2, 16: 3, 19: 5}, by="str"),
    ),
    blind=("Hear Noise", "Find Secret Doors"),
    certain=(CertainRow(100, succeeds=1, fails=1),),
    reaction=replace(
        REACTION, roll="d100", results=REACTIONS, modifiers={str(score): each for score, each in CHARISMA.items()}
    ),
    morale=replace(MORALE, roll="d100", results="\n".join(MORALES)),
    places=(dungeon(3, 6), *as_house(BX_TERRAINS)),
    lights=lights("6", "24"),
    lock_again="At will",
    advancement=advancement.OSRIC,
    level_training=LevelTraining("1d3x7", price_per_level=1_500),
)
