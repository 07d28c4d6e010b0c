"""Levels that are gained on a day, and the experience that leads to them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import and_list, name_key
from skills.rules.characters.callings import CallingNames
from skills.rules.characters.levels import levels_by_class
from skills.rules.characters.records import Character, Origin
from skills.rules.downtime.progress import Progress


@dataclass(frozen=True, slots=True)
class LevelGain:
    """One level in the class `calling`. `id` is that of its own row, or of the project that gives it."""

    order: int
    day: int
    id: str
    character: str
    calling: str


@dataclass(frozen=True, slots=True)
class Awards:
    """All of one character's awards. `spent` and `found` are the gold that they have been given for."""

    count: int = 0
    experience: int = 0
    spent: int = 0
    found: int = 0


def gains_by_project(runs: Iterable[Progress]) -> Iterator[LevelGain]:
    """Like a rank, such a level arrives as its day begins."""
    for run in runs:
        if run.course.gives_level and run.end is not None and not (run.abandoned or run.cancelled):
            yield LevelGain(0, run.end, run.course.id, run.course.character, run.course.calling)


def count_by_class(gains: Iterable[LevelGain]) -> dict[str, int]:
    return dict(Counter(name_key(gain.calling) for gain in gains))


def with_gains(character: Character, gains: Iterable[LevelGain]) -> Character:
    """`gains` are all that they have had by some moment. One in a class that they have lost goes to their highest."""
    since = Counter(count_by_class(gains))
    since.subtract(character.gains_counted)
    if not any(since.values()):
        return character
    levels = {name: character.level_in(name) for name in character.classes or [""]}
    names = {name_key(name): name for name in levels}
    highest = max(levels, key=levels.__getitem__)
    for key, number in since.items():
        levels[names.get(key, highest)] += number
    levels = {name: min(max(level, 0), limits.LEVEL) for name, level in levels.items()}
    if not character.classes:
        return replace(character, level=levels[""])
    level, by_class = levels_by_class(character.character_class, character.level, levels)
    return replace(character, level=level, levels=by_class)


def class_to_raise(character: Character, asked: str, names: CallingNames) -> str:
    """The class in which a level is gained. It must be named if there are several."""
    classes = character.classes
    asked = limits.clean_line(asked, "class")
    named = [name for name in classes if name_key(name) in (name_key(asked), name_key(names.read_class(asked)))]
    if not named and (asked or len(classes) > 1):
        choice = f"Choose from {and_list(classes)}." if classes else "Give them a class first, or name none."
        raise Refusal(f"Say which of {character.name}’s classes gains the level. {choice}", "class")
    calling = next(iter(named or classes), "")
    if character.level_in(calling) >= limits.LEVEL:
        raise Refusal(f"{character.name} is level {limits.LEVEL}, which is the limit.")
    return calling


def next_level_xp(character: Character, classes: list[Origin]) -> int | None:
    """`classes` are the campaign's rows for theirs."""
    if character.next_level_xp is not None and character.next_level_from == character.levels_in_all:
        return character.next_level_xp
    if not character.level or not classes or character.has_several_classes:
        return None
    thresholds = classes[0].xp
    return thresholds[character.level] if character.level < len(thresholds) else None
