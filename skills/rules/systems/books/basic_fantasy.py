"""The figures of Basic Fantasy, in its fourth edition."""

from dataclasses import replace

from skills.rules.systems.books import advancement
from skills.rules.systems.books.book import EVERYONE, NEXT_LEVEL, Book, in_six, percentages
from skills.rules.systems.presets.common import REACTION
from skills.rules.systems.starting_places import BX_TERRAINS, as_house, dungeon, lights

TRAPS = "20 25 30 35 40 45 50 55 60 63 66 69 72 75 78 79 80 81 82 83"
REACTIONS = """\
2: Attacks at once
3-7: Ill disposed, and may fight
8-11: Well disposed, if treated fairly
12: Glad to help"""

BASIC_FANTASY = Book(
    "basic-fantasy",
    "Basic Fantasy",
    "The fourth edition’s chances for thieves to level 20, and for races, listening and doors.",
    rows=(
        percentages("Climb", "Thief", "80 81 82 83 84 85 86 87 88 89 90 91 92 93 94 95 96 97 98 99"),
        percentages("Find and Remove Traps", "Thief", TRAPS),
        percentages("Hear Noise", "Thief", "30 34 38 42 46 50 54 58 62 65 68 71 74 77 80 83 86 89 92 95"),
        percentages("Hide", "Thief", "10 15 20 25 30 35 40 45 50 53 56 59 62 65 68 69 70 71 72 73"),
        percentages("Move Silently", "Thief", "25 30 35 40 45 50 55 60 65 68 71 74 77 80 83 85 87 89 91 93"),
        percentages("Pick Locks", "Thief", "25 30 35 40 45 50 55 60 65 68 71 74 77 80 83 84 85 86 87 88"),
        percentages("Pick Pockets", "Thief", "30 35 40 45 50 55 60 65 70 74 78 82 86 90 94 95 96 97 98 99"),
        in_six("Hear Noise", EVERYONE, {1: 1}),
        in_six("Find Secret Doors", EVERYONE, {1: 1, 15: 2}, by="int"),
        in_six("Find Secret Doors", "Elf", {1: 2, 15: 3}, by="int"),
        in_six("Find Room Traps", EVERYONE, {1: 1}),
        percentages("Find Room Traps", "Thief", TRAPS),
        in_six("Find Room Traps", "Dwarf", {1: 2}),
        in_six("Stonework", "Dwarf", {1: 2}),
        percentages("Hide", "Halfling", "70"),
        percentages("Hide in Woods", "Halfling", "90"),
        in_six("Open Doors", EVERYONE, {1: 0, 9: 1, 13: 2, 16: 3, 18: 4}, by="str"),
    ),
    blind=(
        "Find and Remove Traps",
        "Find Room Traps",
        "Hear Noise",
        "Hide",
        "Move Silently",
        "Hide in Woods",
        "Find Secret Doors",
    ),
    reaction=replace(
        REACTION,
        results=REACTIONS,
        modifiers={"1": -3, "4": -2, "6": -1, "9": 0, "13": 1, "16": 2, "18": 3},
    ),
    places=(dungeon(3, None), *as_house(BX_TERRAINS)),
    lights=lights("1d4+4", "1d6+18"),
    lock_again=NEXT_LEVEL,
    advancement=advancement.BASIC_FANTASY,
)
