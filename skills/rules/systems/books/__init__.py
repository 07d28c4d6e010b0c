"""Books: ready sets of table rows, with the figures of five games. Journeyman is not affiliated with any of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from campaign.errors import Refusal
from campaign.wording import name_key
from skills.rules.checks.rolls import Visibility, most_closed
from skills.rules.systems.books.basic_and_expert import BX, LABYRINTH_LORD
from skills.rules.systems.books.basic_fantasy import BASIC_FANTASY
from skills.rules.systems.books.book import EVERYONE, THIEVES_CRAFT, Book
from skills.rules.systems.books.osric import OSRIC
from skills.rules.systems.books.swords_and_wizardry import SWORDS_AND_WIZARDRY
from skills.rules.systems.campaign_rules import CampaignRules, ClassRule, SavedCheckRule, SkillRule, overlaid
from skills.rules.systems.fields import MOST_OTHER_NAMES
from skills.rules.systems.places import PlaceRule
from skills.rules.systems.presets import PRESETS, other_games
from skills.rules.systems.presets.common import PICK_LOCKS, THIEF, THIEVERY, WATCHFULNESS
from skills.rules.systems.printed_names import printed_class
from skills.rules.systems.renaming import by_printed_names, without_missing_rolls
from skills.rules.systems.starting_places import HOUSE_LIGHTS, HOUSE_PLACES, Outdoors
from skills.rules.systems.tables import Gives, TableRow

# A campaign is given any of these that it lacks, if a book has rows for it or for a skill that it resists.
BOOK_SKILLS = (
    *(replace(skill, thievery=False) for skill in THIEVERY),
    other_games.SECRET_DOORS,
    other_games.OPEN_DOORS,
    other_games.WOODCRAFT,
    SkillRule("Find Room Traps", "int", "Spotting a pit or a deadfall before it is sprung"),
    SkillRule("Hide in Woods", "dex", "Vanishing among trees and undergrowth"),
    SkillRule("Read Languages", "int", "Puzzling out a strange script or a cipher", also=("Read Normal Languages",)),
    SkillRule("Stonework", "int", "Reading tunnels, walls and vaults"),
    SkillRule("Tracking", "wis", "Following a trail"),
    SkillRule("Tracking in Town or Dungeon", "wis", "Following someone over stone and through crowds"),
    WATCHFULNESS,
)
# Each of these saved checks, by the skill that it rolls, is given if the book has a chance in that skill for everyone.
EVERYONE_S_CHECKS = {"Hear Noise": "Listen", "Find Secret Doors": "Search", "Woodcraft": "Forage"}


BOOKS = {book.key: book for book in (BX, SWORDS_AND_WIZARDRY, BASIC_FANTASY, LABYRINTH_LORD, OSRIC)}
PRINTED_ROWS = frozenset(row for book in BOOKS.values() for row in book.rows)
PRINTED_PLACES = frozenset((*HOUSE_PLACES, *(place for book in BOOKS.values() for place in book.places)))
PRINTED_LIGHTS = frozenset((*HOUSE_LIGHTS, *(light for book in BOOKS.values() for light in book.lights)))
PRINTED_TRAINING = frozenset(book.level_training for book in BOOKS.values())
# The book and the prime requisite that go with each class's experience.
PRINTED_LEVELS = {
    levels.xp: (book, levels.prime)
    for book in BOOKS.values()
    if book.advancement
    for levels in book.advancement.classes.values()
}
PRINTED_SKILLS = (*BOOK_SKILLS, *(skill for preset in PRESETS.values() for skill in preset.rules.skills))
# Those of the skills and the classes that any book or preset brings.
PRINTED_NAMES = frozenset(
    (
        *(skill.name for skill in PRINTED_SKILLS),
        *(each.name for preset in PRESETS.values() for each in preset.rules.classes),
        *(name for book in BOOKS.values() if book.advancement for name in book.advancement.classes),
    )
)
PRINTED_RETRIES = frozenset(book.lock_again for book in BOOKS.values())


def keeping_printed_name(also: Iterable[str], old: str, new: str) -> list[str]:
    """The other names of a skill or a class that is renamed. Books find it by its printed name, so that stays."""
    is_printed = name_key(old) in map(name_key, PRINTED_NAMES)
    names = {name_key(name): name for name in ([old, *also] if is_printed else also)}
    names.pop(name_key(new), None)
    return list(names.values())[:MOST_OTHER_NAMES]


def book_named(key: str) -> Book:
    if key not in BOOKS:
        raise Refusal(f"The book must be one of {', '.join(BOOKS)}.", "book")
    return BOOKS[key]


def books_behind(rows: Iterable[TableRow]) -> list[Book]:
    """The books to credit for these rows. Books share some rows, so each is credited only for those that are left.

    A row of one step, such as an elf's 2-in-6, could come from any game.
    """
    present = set(rows)
    telling = {row for row in present if len(row.steps) > 1}
    credited = []
    for book in sorted(BOOKS.values(), key=lambda book: len(present.intersection(book.rows)), reverse=True):
        if not telling.isdisjoint(book.rows):
            credited.append(book)
            telling -= set(book.rows)
    return credited


def with_book(rules: CampaignRules, book: Book, *, thieves: bool = True) -> CampaignRules:
    """Puts this book's rows in place of any book's. Rows that the referee has written or changed stay, unless this
    book has the same row. So do their own places, lights, reaction, morale and levels.
    """
    book = book if thieves else book.without_its_thieves()
    return by_printed_names(rules, PRINTED_NAMES, lambda renamed: _with_book(renamed, book))


def _with_book(rules: CampaignRules, book: Book) -> CampaignRules:
    own_rows = [row for row in rules.tables if row not in PRINTED_ROWS]
    printed_certain = {row for each in BOOKS.values() for row in each.certain}
    certain = {(row.die, name_key(row.skill)): row for row in rules.system.certain if row not in printed_certain}
    for row in book.certain:
        certain.setdefault((row.die, name_key(row.skill)), row)
    reactions = {each.reaction: book.reaction for each in BOOKS.values()}
    morales = {each.morale: book.morale for each in BOOKS.values()}
    own_places = [place for place in rules.places if as_printed(place, rules) is None]
    skills = _skills_with(rules, book)
    with_rows = replace(
        rules,
        system=replace(rules.system, certain=tuple(certain.values())),
        tables=overlaid(own_rows, book.rows),
        skills=skills,
        saved_checks=overlaid(rules.saved_checks, _saved_checks(book, skills, rules.saved_checks)),
        referee_rolls=tuple((reactions | morales).get(roll, roll) for roll in rules.referee_rolls),
        places=overlaid(map(_outdoors(rules).fit, book.places), own_places),
        lights=overlaid(book.lights, (light for light in rules.lights if light not in PRINTED_LIGHTS)),
        classes=_classes_with(rules, book),
        level_training=book.level_training if rules.level_training in PRINTED_TRAINING else rules.level_training,
    )
    return with_fallbacks_refitted(without_missing_rolls(with_rows), earlier=rules)


def _classes_with(rules: CampaignRules, book: Book) -> tuple[ClassRule, ...]:
    printed = book.advancement.classes if book.advancement else {}
    by_key = {name_key(name): levels.xp for name, levels in printed.items()}

    def with_levels(each: ClassRule) -> ClassRule:
        is_their_own = bool(each.xp) and each.xp not in PRINTED_LEVELS
        return each if is_their_own else replace(each, xp=by_key.get(name_key(each.name), ()))

    known = {name_key(each.name) for each in rules.classes}
    lacking = (printed_class(name) for name in printed if name_key(name) not in known)
    return tuple(map(with_levels, (*rules.classes, *lacking)))


def printed_bonus(thresholds: tuple[int, ...], scores: Mapping[str, int], race: str) -> tuple[str, int] | None:
    """The title of the book that a class's levels come from, and its bonus to experience for such a character."""
    book, prime = PRINTED_LEVELS.get(thresholds, (None, ""))
    bonus = book.advancement.bonus(prime, scores, race) if book and book.advancement else None
    return (book.title, bonus) if book and bonus is not None else None


def as_printed(place: PlaceRule, rules: CampaignRules) -> PlaceRule | None:
    """The starting place that this one of the rules is, unless the referee has made it or changed it."""
    namesakes = (each for each in PRINTED_PLACES if each.name == place.name)
    return next((each for each in namesakes if _outdoors(rules).fit(each) == place), None)


def _outdoors(rules: CampaignRules) -> Outdoors:
    """Rules that come from no preset go by the Middle Road's."""
    return PRESETS.get(rules.system.preset, PRESETS["middle-road"]).outdoors


def with_fallbacks_refitted(rules: CampaignRules, earlier: CampaignRules) -> CampaignRules:
    """After a change of book or of system, each skill has its usual fallback, unless the referee gave it another."""
    usual_before = _usual_fallbacks(earlier)
    usual = _usual_fallbacks(rules)
    chosen = {
        name_key(each.name) for each in earlier.skills if each.fallback != usual_before.get(name_key(each.name), "")
    }
    skills = (
        each if name_key(each.name) in chosen else replace(each, fallback=usual.get(name_key(each.name), ""))
        for each in rules.skills
    )
    return replace(rules, skills=tuple(skills))


def _usual_fallbacks(rules: CampaignRules) -> dict[str, str]:
    """By the skill's name key. They keep the unskilled from outdoing those whom a book gives a chance."""
    preset = PRESETS.get(rules.system.preset)
    if preset is None:
        return {}
    holders = defaultdict(set)
    for row in rules.tables:
        if row.gives == Gives.CHANCE and row in PRINTED_ROWS:
            holders[row.skill].add(row.who)
    fallbacks = {skill.name: skill.fallback for skill in preset.rules.skills}
    for skill, who in holders.items():
        if EVERYONE in who:
            continue
        if THIEF in who:
            fallbacks[skill] = preset.fallback_in_thieves_skills
        elif skill not in THIEVES_CRAFT:
            fallbacks[skill] = preset.fallback_in_kept_skills
    return {name_key(name): text for name, text in fallbacks.items() if rules.system.can_fall_back_on(text)}


def _skills_with(rules: CampaignRules, book: Book) -> tuple[SkillRule, ...]:
    known = {name_key(skill.name) for skill in rules.skills}
    wanted = {name_key(row.skill) for row in book.rows} - known
    wanted |= {name_key(skill.resisted_by) for skill in BOOK_SKILLS if name_key(skill.name) in wanted} - known
    skills = (*rules.skills, *(skill for skill in BOOK_SKILLS if name_key(skill.name) in wanted))
    blind = set(map(name_key, book.blind))

    def as_seen(skill: SkillRule) -> SkillRule:
        is_opened = skill.visibility == Visibility.PUBLIC
        return replace(skill, visibility=Visibility.BLIND) if is_opened and name_key(skill.name) in blind else skill

    def with_retry(skill: SkillRule) -> SkillRule:
        is_the_books_to_say = skill.name == PICK_LOCKS.name and skill.retry in PRINTED_RETRIES
        return replace(skill, retry=book.lock_again) if is_the_books_to_say else skill

    return tuple(with_retry(as_seen(skill)) for skill in skills)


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
