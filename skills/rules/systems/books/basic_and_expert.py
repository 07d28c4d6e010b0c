"""The figures of the Basic and Expert rules, and of Labyrinth Lord, which follows them closely."""

from skills.rules.systems.books import advancement
from skills.rules.systems.books.book import EVERYONE, NEXT_LEVEL, Book, in_six, percentages
from skills.rules.systems.starting_places import BX_PLACES, lights
from skills.rules.systems.system import CertainRow

BX = Book(
    "bx",
    "B/X",
    "The Basic and Expert rules’ chances for thieves, demihumans, listening and doors.",
    rows=(
        percentages("Climb", "Thief", "87 88 89 90 91 92 93 94 95 96 97 98 99"),
        percentages("Find and Remove Traps", "Thief", "10 15 20 25 30 40 50 60 70 80 90 95 97 99"),
        percentages("Hide", "Thief", "10 15 20 25 30 36 45 55 65 75 85 90 95 99"),
        percentages("Move Silently", "Thief", "20 25 30 35 40 45 55 65 75 85 95 96 98 99"),
        percentages("Pick Locks", "Thief", "15 20 25 30 35 45 55 65 75 85 95 96 97 99"),
        percentages("Pick Pockets", "Thief", "20 25 30 35 40 45 55 65 75 85 95 105 115 125"),
        in_six("Hear Noise", "Thief", {1: 2, 3: 3, 7: 4, 11: 5}),
        percentages("Read Languages", "Thief", "80", from_level=4),
        in_six("Hear Noise", EVERYONE, {1: 1}),
        in_six("Hear Noise", "Dwarf", {1: 2}),
        in_six("Hear Noise", "Elf", {1: 2}),
        in_six("Hear Noise", "Halfling", {1: 2}),
        in_six("Find Secret Doors", EVERYONE, {1: 1}),
        in_six("Find Secret Doors", "Elf", {1: 2}),
        in_six("Find Room Traps", EVERYONE, {1: 1}),
        in_six("Find Room Traps", "Dwarf", {1: 2}),
        in_six("Stonework", "Dwarf", {1: 2}),
        in_six("Hide", "Halfling", {1: 2}),
        percentages("Hide in Woods", "Halfling", "90"),
        in_six("Open Doors", EVERYONE, {1: 1, 9: 2, 13: 3, 16: 4, 18: 5}, by="str"),
        in_six("Woodcraft", EVERYONE, {1: 1}),
    ),
    blind=("Hide", "Move Silently", "Hear Noise", "Find Secret Doors", "Find Room Traps", "Stonework", "Hide in Woods"),
    certain=(CertainRow(100, fails=1, skill="Pick Pockets"),),
    places=BX_PLACES,
    lights=lights("6", "24"),
    lock_again=NEXT_LEVEL,
    advancement=advancement.BX,
)

LABYRINTH_LORD = Book(
    "labyrinth-lord",
    "Labyrinth Lord",
    "Much as B/X, with thieves who start a little better.",
    rows=(
        percentages("Climb", "Thief", "87 88 89 90 91 92 93 94 95 96 97 98 99"),
        percentages("Find and Remove Traps", "Thief", "14 17 20 23 33 43 53 63 73 83 93 95 97 99"),
        percentages("Hide", "Thief", "13 17 20 27 30 37 47 57 67 77 87 90 97 99"),
        percentages("Move Silently", "Thief", "23 27 30 37 40 43 53 63 73 83 93 95 97 99"),
        percentages("Pick Locks", "Thief", "17 23 27 31 35 45 55 65 75 85 95 97 99"),
        percentages("Pick Pockets", "Thief", "23 27 30 37 40 43 53 63 73 83 93 105 115 125"),
        in_six("Hear Noise", "Thief", {1: 2, 3: 3, 6: 4, 10: 5}),
        percentages("Read Languages", "Thief", "80", from_level=4),
        in_six("Hear Noise", EVERYONE, {1: 1}),
        in_six("Hear Noise", "Dwarf", {1: 2}),
        in_six("Hear Noise", "Elf", {1: 2}),
        in_six("Find Secret Doors", EVERYONE, {1: 1}),
        in_six("Find Secret Doors", "Elf", {1: 2}),
        in_six("Find Room Traps", EVERYONE, {1: 1}),
        in_six("Find Room Traps", "Dwarf", {1: 2}),
        in_six("Stonework", "Dwarf", {1: 2}),
        in_six("Hide", "Halfling", {1: 2}),
        percentages("Hide in Woods", "Halfling", "90"),
        in_six("Open Doors", EVERYONE, {1: 1, 9: 2, 13: 3, 16: 4, 18: 5}, by="str"),
    ),
    blind=BX.blind,
    certain=BX.certain,
    advancement=advancement.LABYRINTH_LORD,
)
