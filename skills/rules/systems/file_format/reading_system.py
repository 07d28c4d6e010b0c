"""Reads the part of a rules file that is the system, and refuses one that could not be played."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from typing import Any, Literal, TypeVar

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import name_key
from skills.rules.checks.dice import MOST_PIPS, MOST_RANK_DICE, Dice
from skills.rules.checks.phrases import LARGEST_NUMBER, read_dice, read_phrase
from skills.rules.checks.verdict import Naturals
from skills.rules.systems.file_format import shape
from skills.rules.systems.file_format.faults import RulesFault, at, must_differ, shaped
from skills.rules.systems.system import BONUS_COLUMNS, SCORE, TOTAL, Direction, Rung, System

Value = TypeVar("Value")
Difficulty = tuple[str, int | None]


def read_system(data: Any) -> System:
    must_be_a_rules_file(data)
    return system_of(shaped(shape.SystemShape, data))


def must_be_a_rules_file(data: Any) -> None:
    """This comes first, since a file of another kind or version would otherwise be faulted field by field."""
    if not isinstance(data, dict) or data.get("format") != shape.FORMAT:
        raise RulesFault(("format",), f"This is not a rules file. Its format should be “{shape.FORMAT}”.")
    if isinstance(data.get("version"), str):
        raise RulesFault(
            ("version",), f"The version must be a number with no quotes round it, such as {shape.VERSION}."
        )
    if data.get("version") not in shape.VERSIONS_READ:
        raise RulesFault(("version",), f"This Journeyman reads the rules file up to version {shape.VERSION}.")


def system_of(file: shape.SystemShape) -> System:
    with at("target"):
        target = _target(file)
    with at("modifiers"):
        modifiers = read_steps(file.modifiers, "score", 1, limits.SCORE)
    worked_out: dict[str, Any] = {
        "ranks": _ranks(file),
        "target": target,
        "difficulties": _easiest_first(_difficulties(file), file.direction),
        "modifiers": modifiers,
    }
    system = System(**{field.name: getattr(file, field.name) for field in fields(System)} | worked_out)
    must_differ("ranks", map(name_key, system.rank_names), "name", "has that name already.")
    must_differ("points", (name_key(row.who) for row in system.points), "for", "is for them already.")
    must_differ(
        "certain", ((row.die, name_key(row.skill)) for row in system.certain), "die", "is for that die already."
    )
    for place, row in enumerate(system.certain):
        if row.succeeds + row.fails > row.die:
            raise RulesFault(("certain", place, "fails"), f"A d{row.die} has only {row.die} faces to share out.")
    with at("fallback"):
        system.must_be_a_fallback(system.fallback)
    if sum(rung.price for rung in system.ranks) > limits.GOLD:
        raise RulesFault(("ranks",), f"Their prices can add up to at most {limits.GOLD:,} gp.")
    return system


def read_steps(steps: Mapping[str, Value], unit: str, lowest: int, highest: int) -> tuple[tuple[int, Value], ...]:
    """Values by the level or score from which each holds, in rising order."""
    by_start: dict[int, Value] = {}
    for start, value in steps.items():
        digits = start.strip()
        if not (digits.isascii() and digits.isdigit() and len(digits) <= 3 and lowest <= int(digits) <= highest):
            raise RulesFault((start,), f"A step starts at a {unit} from {lowest} to {highest}.")
        if int(digits) in by_start:
            raise RulesFault((start,), f"Two steps start at {unit} {int(digits)}.")
        by_start[int(digits)] = value
    return tuple(sorted(by_start.items()))


def _target(file: shape.SystemShape) -> int | Literal["score"] | None:
    if file.target is None:
        return None
    if file.target == SCORE:
        if file.direction != "low":
            raise Refusal("Only a system that rolls low can roll against the ability’s score.")
        return SCORE
    if type(file.target) is not int:
        raise Refusal("Give a whole number, “score” or nothing.")
    return limits.within(file.target, "target", 0, LARGEST_NUMBER)


def _difficulties(file: shape.SystemShape) -> Iterator[Difficulty]:
    seen = set()
    for typed, number in file.difficulties.items():
        with at("difficulties", typed):
            word = limits.clean_name(typed, "word")
            if name_key(word) in seen:
                raise Refusal("Two difficulties have that word.")
            if name_key(word) == TOTAL or _reads_as_a_chance(word):
                raise Refusal(f"“{word}” already means something when it is typed as a chance. Choose another word.")
        seen.add(name_key(word))
        yield word, number


def _easiest_first(difficulties: Iterable[Difficulty], direction: Direction) -> tuple[Difficulty, ...]:
    """The order of an object's keys cannot be relied on, since PostgreSQL and some JSON tools sort them."""

    def hardness(difficulty: Difficulty) -> tuple[bool, int]:
        number = difficulty[1]
        if number is None:
            return False, 0
        return True, -number if direction == Direction.LOW else number

    return tuple(sorted(difficulties, key=hardness))


def _reads_as_a_chance(word: str) -> bool:
    try:
        read_phrase(word, {})
    except Refusal:
        return False
    return True


def _ranks(file: shape.SystemShape) -> tuple[Rung, ...]:
    names = [rank.name for rank in file.ranks]
    rungs = []
    for row, rank in enumerate(file.ranks):
        with at("ranks", row):
            rungs.append(_rung(file, rank, names))
    return tuple(rungs)


def _rung(file: shape.SystemShape, rank: shape.RankShape, names: list[str]) -> Rung:
    with at("dice"):
        thrown = _rank_dice(rank.dice, file.naturals)
    with at("keep"):
        keep = None if rank.keep == thrown.count else rank.keep
        keeps_lowest = keep is not None and file.direction == "low"
        dice = Dice(thrown.count, thrown.sides, keep=keep, keeps_lowest=keeps_lowest)
    keys = [name_key(each) for each in names]
    if rank.teacher is not None and name_key(rank.teacher) not in keys:
        raise RulesFault(("teacher",), f"Name one of the ranks: {', '.join(names)}.")
    if len(rank.bonuses) not in (0, len(BONUS_COLUMNS) + 1):
        raise RulesFault(("bonuses",), "Give five numbers: for dice up to 4, 8, 12 and 20, and then a percentage.")
    return Rung(
        name=rank.name,
        dice=dice,
        add=rank.add,
        points=rank.points,
        level=rank.level,
        days=rank.days,
        price=rank.price,
        teacher=None if rank.teacher is None else keys.index(name_key(rank.teacher)),
        bonuses=tuple(rank.bonuses) if any(rank.bonuses) else (),
    )


def _rank_dice(text: str, naturals: str) -> Dice:
    dice = read_dice(limits.clean_line(text, "dice"))
    if dice.add:
        raise Refusal(f"Give {dice.plain} alone here, and the addition as what the rank adds.")
    if dice.count > MOST_RANK_DICE:
        raise Refusal(f"A rank rolls at most {MOST_RANK_DICE} dice.")
    if dice.highest > MOST_PIPS:
        raise Refusal(f"A rank’s dice can show at most {MOST_PIPS} between them, not {dice.highest}.")
    if naturals == Naturals.SECOND_DIE and dice.count > 1:
        raise Refusal("The second-die rule needs a single die at every rank.")
    return dice
