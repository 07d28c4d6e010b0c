"""The figures of Swords & Wizardry Complete."""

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
from skills.rules.systems.starting_places import ROAD, as_house, dungeon, lights, terrain

THIEF = (
    percentages("Climb", "Thief", "85 86 87 88 89 90 91 92 93 94 95 96 97 98 99"),
    percentages("Find and Remove Traps", "Thief", "15 20 25 30 35 40 45 50 60 70 80 90 100"),
    percentages("Pick Pockets", "Thief", "15 20 25 30 35 40 45 50 60 70 80 90 100"),
    percentages("Hide", "Thief", "10 15 20 25 30 35 40 55 65 75 85 95 100"),
    percentages("Move Silently", "Thief", "20 25 30 35 40 45 50 60 70 80 90 100"),
    percentages("Pick Locks", "Thief", "10 15 20 25 30 35 40 55 65 75 85 95 100"),
    in_six("Hear Noise", "Thief", {1: 3, 3: 4, 7: 5, 11: 6}),
)

# The chance of getting lost is the book's, and that of monsters is B/X's for the likest terrain.
TERRAINS = (
    terrain("Clear", "10%", 1),
    terrain("Hills", "20%", 2),
    terrain("Rough", "30%", 2),
    terrain("Woods", "30%", 2),
    terrain("Desert", "40%", 2),
    terrain("Mountains", "50%", 3),
    terrain("Swamp", "60%", 3),
    terrain("Forest", "70%", 2),
)

SWORDS_AND_WIZARDRY = Book(
    "swords-wizardry",
    "Swords & Wizardry Complete",
    "Its chances for thieves, assassins and monks, with each race’s additions, and for rangers and doors.",
    rows=(
        *THIEF,
        percentages("Read Languages", "Thief", "80", from_level=3),
        *two_levels_behind("Assassin", THIEF, range(3, 14)),
        *as_a_thief("Monk", THIEF),
        *additions(
            "Dwarf", {"Find and Remove Traps": 10, "Pick Pockets": 10, "Hide": 5, "Move Silently": 5, "Pick Locks": 5}
        ),
        *additions("Elf", {"Hide": 15, "Move Silently": 10}),
        *additions(
            "Halfling",
            {"Find and Remove Traps": 5, "Pick Pockets": 5, "Hide": 10, "Move Silently": 10, "Pick Locks": 10},
        ),
        percentages("Tracking", "Ranger", "90"),
        in_six("Hear Noise", EVERYONE, {1: 1}),
        in_six("Find Secret Doors", EVERYONE, {1: 2}),
        in_six("Find Secret Doors", "Elf", {1: 4}),
        in_six("Find Secret Doors", "Half-Elf", {1: 4}),
        in_six("Open Doors", EVERYONE, {1: 1, 7: 2, 16: 3, 17: 4, 18: 5}, by="str"),
    ),
    blind=("Hear Noise", "Find Secret Doors"),
    places=as_house((dungeon(2, None), ROAD, *TERRAINS)),
    lights=lights("6", "24"),
    advancement=advancement.SWORDS_AND_WIZARDRY,
)
