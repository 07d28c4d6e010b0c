"""Books: ready sets of table rows, with the figures of three games. Journeyman is not affiliated with any of them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from campaign.errors import Refusal
from campaign.wording import name_key
from skills.rules.checks.rolls import Visibility, most_closed
from skills.rules.systems.campaign_rules import CampaignRules, SavedCheckRule, SkillRule, overlaid
from skills.rules.systems.presets import other_games
from skills.rules.systems.presets.common import THIEVERY
from skills.rules.systems.tables import LEVEL, Gives, TableRow

EVERYONE = ""

# A campaign is given any of these that a book has rows for, and that it lacks.
BOOK_SKILLS = (
    *(replace(skill, thievery=False) for skill in THIEVERY),
    other_games.SECRET_DOORS,
    other_games.OPEN_DOORS,
    other_games.WOODCRAFT,
    SkillRule("Find Room Traps", "int", "Spotting a pit or a deadfall before it is sprung"),
    SkillRule("Hide in Woods", "dex", "Vanishing among trees and undergrowth"),
    SkillRule("Read Languages", "int", "Puzzling out a strange script or a cipher"),
    SkillRule("Stonework", "int", "Reading tunnels, walls and vaults"),
    SkillRule("Tracking", "wis", "Following a trail"),
)
# Each of these saved checks, by the skill that it rolls, is given if the book has a chance in that skill for everyone.
EVERYONE_S_CHECKS = {"Hear Noise": "Listen", "Find Secret Doors": "Search", "Woodcraft": "Forage"}


@dataclass(frozen=True)
class Book:
    """`blind` names the skills that the game has the referee roll out of the players' sight."""

    key: str
    title: str
    summary: str
    rows: tuple[TableRow, ...]
    blind: tuple[str, ...] = ()


def _percentages(skill: str, who: str, by_level: str, from_level: int = 1) -> TableRow:
    steps = tuple((level, f"{number}%") for level, number in enumerate(by_level.split(), start=from_level))
    return TableRow(skill, who, LEVEL, Gives.CHANCE, steps)


def _in_six(skill: str, who: str, faces_from: Mapping[int, int], by: str = LEVEL) -> TableRow:
    steps = tuple((start, f"{faces}-in-6") for start, faces in faces_from.items())
    return TableRow(skill, who, by, Gives.CHANCE, steps)


def _adds(skill: str, who: str, amount: int) -> TableRow:
    return TableRow(skill, who, LEVEL, Gives.ADD, ((1, amount),))


BX = Book(
    "bx",
    "B/X",
    "The Basic and Expert rules’ chances for thieves, demihumans, listening and doors.",
    rows=(
        _percentages("Climb", "Thief", "87 88 89 90 91 92 93 94 95 96 97 98 99"),
        _percentages("Find and Remove Traps", "Thief", "10 15 20 25 30 40 50 60 70 80 90 95 97 99"),
        _percentages("Hide", "Thief", "10 15 20 25 30 36 45 55 65 75 85 90 95 99"),
        _percentages("Move Silently", "Thief", "20 25 30 35 40 45 55 65 75 85 95 96 98 99"),
        _percentages("Pick Locks", "Thief", "15 20 25 30 35 45 55 65 75 85 95 96 97 99"),
        _percentages("Pick Pockets", "Thief", "20 25 30 35 40 45 55 65 75 85 95 105 115 125"),
        _in_six("Hear Noise", "Thief", {1: 2, 3: 3, 7: 4, 11: 5}),
        _percentages("Read Languages", "Thief", "80", from_level=4),
        _in_six("Hear Noise", EVERYONE, {1: 1}),
        _in_six("Hear Noise", "Dwarf", {1: 2}),
        _in_six("Hear Noise", "Elf", {1: 2}),
        _in_six("Hear Noise", "Halfling", {1: 2}),
        _in_six("Find Secret Doors", EVERYONE, {1: 1}),
        _in_six("Find Secret Doors", "Elf", {1: 2}),
        _in_six("Find Room Traps", EVERYONE, {1: 1}),
        _in_six("Find Room Traps", "Dwarf", {1: 2}),
        _in_six("Stonework", "Dwarf", {1: 2}),
        _in_six("Hide", "Halfling", {1: 2}),
        _percentages("Hide in Woods", "Halfling", "90"),
        _in_six("Open Doors", EVERYONE, {1: 1, 9: 2, 13: 3, 16: 4, 18: 5}, by="str"),
        _in_six("Woodcraft", EVERYONE, {1: 1}),
    ),
    blind=("Hide", "Move Silently", "Hear Noise", "Find Secret Doors", "Find Room Traps", "Stonework", "Hide in Woods"),
)

SWORDS_AND_WIZARDRY = Book(
    "swords-wizardry",
    "Swords & Wizardry Complete",
    "Its chances for thieves, with each race’s additions, and for rangers and doors.",
    rows=(
        _percentages("Climb", "Thief", "85 86 87 88 89 90 91 92 93 94 95 96 97 98 99"),
        _percentages("Find and Remove Traps", "Thief", "15 20 25 30 35 40 45 50 60 70 80 90 100"),
        _percentages("Pick Pockets", "Thief", "15 20 25 30 35 40 45 50 60 70 80 90 100"),
        _percentages("Hide", "Thief", "10 15 20 25 30 35 40 55 65 75 85 95 100"),
        _percentages("Move Silently", "Thief", "20 25 30 35 40 45 50 60 70 80 90 100"),
        _percentages("Pick Locks", "Thief", "10 15 20 25 30 35 40 55 65 75 85 95 100"),
        _in_six("Hear Noise", "Thief", {1: 3, 3: 4, 7: 5, 11: 6}),
        _adds("Find and Remove Traps", "Dwarf", 10),
        _adds("Pick Pockets", "Dwarf", 10),
        _adds("Hide", "Dwarf", 5),
        _adds("Move Silently", "Dwarf", 5),
        _adds("Pick Locks", "Dwarf", 5),
        _adds("Hide", "Elf", 15),
        _adds("Move Silently", "Elf", 10),
        _adds("Find and Remove Traps", "Halfling", 5),
        _adds("Pick Pockets", "Halfling", 5),
        _adds("Hide", "Halfling", 10),
        _adds("Move Silently", "Halfling", 10),
        _adds("Pick Locks", "Halfling", 10),
        _percentages("Tracking", "Ranger", "90"),
        _in_six("Find Secret Doors", EVERYONE, {1: 2}),
        _in_six("Find Secret Doors", "Elf", {1: 4}),
        _in_six("Find Secret Doors", "Half-Elf", {1: 4}),
        _in_six("Open Doors", EVERYONE, {1: 1, 7: 2, 16: 3, 17: 4, 18: 5}, by="str"),
    ),
)

BASIC_FANTASY = Book(
    "basic-fantasy",
    "Basic Fantasy",
    "The fourth edition’s chances for thieves to level 20, and for races, listening and doors.",
    rows=(
        _percentages("Climb", "Thief", "80 81 82 83 84 85 86 87 88 89 90 91 92 93 94 95 96 97 98 99"),
        _percentages("Find and Remove Traps", "Thief", "20 25 30 35 40 45 50 55 60 63 66 69 72 75 78 79 80 81 82 83"),
        _percentages("Hear Noise", "Thief", "30 34 38 42 46 50 54 58 62 65 68 71 74 77 80 83 86 89 92 95"),
        _percentages("Hide", "Thief", "10 15 20 25 30 35 40 45 50 53 56 59 62 65 68 69 70 71 72 73"),
        _percentages("Move Silently", "Thief", "25 30 35 40 45 50 55 60 65 68 71 74 77 80 83 85 87 89 91 93"),
        _percentages("Pick Locks", "Thief", "25 30 35 40 45 50 55 60 65 68 71 74 77 80 83 84 85 86 87 88"),
        _percentages("Pick Pockets", "Thief", "30 35 40 45 50 55 60 65 70 74 78 82 86 90 94 95 96 97 98 99"),
        _in_six("Hear Noise", EVERYONE, {1: 1}),
        _in_six("Find Secret Doors", EVERYONE, {1: 1, 15: 2}, by="int"),
        _in_six("Find Secret Doors", "Elf", {1: 2, 15: 3}, by="int"),
        _in_six("Find Room Traps", EVERYONE, {1: 1}),
        _in_six("Stonework", "Dwarf", {1: 2}),
        _percentages("Hide", "Halfling", "70"),
        _percentages("Hide in Woods", "Halfling", "90"),
        _in_six("Open Doors", EVERYONE, {1: 0, 9: 1, 13: 2, 16: 3, 18: 4}, by="str"),
    ),
    blind=("Find and Remove Traps", "Find Room Traps", "Hear Noise", "Hide", "Move Silently", "Hide in Woods"),
)

BOOKS = {book.key: book for book in (BX, SWORDS_AND_WIZARDRY, BASIC_FANTASY)}


def book_named(key: str) -> Book:
    if key not in BOOKS:
        raise Refusal(f"The book must be one of {', '.join(BOOKS)}.", "book")
    return BOOKS[key]


def books_behind(rows: Iterable[TableRow]) -> list[Book]:
    """The books to credit for these rows. A row of one step, such as an elf's 2-in-6, could come from any game."""
    telling = {row for row in rows if len(row.steps) > 1}
    return [book for book in BOOKS.values() if not telling.isdisjoint(book.rows)]


def with_book(rules: CampaignRules, book: Book) -> CampaignRules:
    """Puts this book's rows in place of any book's. Rows that the referee has written or changed stay, unless this
    book has the same row.
    """
    printed = {row for each in BOOKS.values() for row in each.rows}
    own_rows = [row for row in rules.tables if row not in printed]
    skills = _skills_with(rules, book)
    return replace(
        rules,
        tables=overlaid(own_rows, book.rows),
        skills=skills,
        saved_checks=overlaid(rules.saved_checks, _saved_checks(book, skills, rules.saved_checks)),
    )


def _skills_with(rules: CampaignRules, book: Book) -> tuple[SkillRule, ...]:
    wanted = {name_key(row.skill) for row in book.rows} - {name_key(skill.name) for skill in rules.skills}
    skills = (*rules.skills, *(skill for skill in BOOK_SKILLS if name_key(skill.name) in wanted))
    blind = set(map(name_key, book.blind))

    def as_seen(skill: SkillRule) -> SkillRule:
        is_opened = skill.visibility == Visibility.PUBLIC
        return replace(skill, visibility=Visibility.BLIND) if is_opened and name_key(skill.name) in blind else skill

    return tuple(map(as_seen, skills))


def _saved_checks(
    book: Book, skills: tuple[SkillRule, ...], existing: tuple[SavedCheckRule, ...]
) -> Iterator[SavedCheckRule]:
    """These name no chance, so that each character rolls their own. None is more open than the one it replaces."""
    seen = {name_key(skill.name): skill.visibility for skill in skills}
    by_name = {name_key(check.name): check for check in existing}
    for row in book.rows:
        if row.who == EVERYONE and row.skill in EVERYONE_S_CHECKS:
            check = SavedCheckRule(EVERYONE_S_CHECKS[row.skill], row.skill)
            replaced = by_name.get(name_key(check.name), check)
            visibility = most_closed(seen[name_key(row.skill)], replaced.visibility)
            yield replace(check, visibility=visibility, hide_target=replaced.hide_target)
