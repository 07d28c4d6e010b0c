"""Puts the difference between two states of the party into sentences."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from campaign.calendars.almanac import Almanac
from campaign.wording import and_list
from skills.rules import CourseLine, Rank, Roster, Sheet


@dataclass(frozen=True)
class Effects:
    """What an act would do to the date and to the sheets, in order of the party."""

    sentences: tuple[str, ...]


def effects_between(before: Roster, after: Roster, almanac: Almanac) -> Effects:
    sentences = []
    if after.day != before.day:
        sentences.append(f"It will be {almanac.date(after.day).full}.")
    for id, old in before.sheets.items():
        new = after.sheets.get(id)
        if new is None:
            sentences.append(f"{old.name} leaves the campaign.")
            continue
        sentences += _whereabouts(old, new, almanac)
        sentences += _ranks(old, new, after.rules.rank_names)
        sentences += _courses(new.name, before.courses(id), after.courses(id), almanac)
        sentences += _purse(old, new)
    return Effects(tuple(sentences))


def _whereabouts(old: Sheet, new: Sheet, almanac: Almanac) -> Iterator[str]:
    if old.absence == new.absence:
        return
    if new.absence is None:
        yield f"{new.name} will be with the party."
    elif new.absence.end is None:
        yield f"{new.name} will be {new.status}."
    else:
        yield f"{new.name} will be {new.status} until {almanac.date(new.absence.end).text}."


def _ranks(old: Sheet, new: Sheet, rank_names: tuple[str, ...]) -> Iterator[str]:
    skills_by_change: dict[str, list[str]] = defaultdict(list)
    for id, line in {**old.skills, **new.skills}.items():
        rank = new.rank(id)
        if rank > old.rank(id):
            skills_by_change[f"will be {rank_names[rank]} in"].append(line.skill.name)
        elif rank == Rank.UNSKILLED:
            skills_by_change["loses"].append(line.skill.name)
        elif rank < old.rank(id):
            skills_by_change[f"falls to {rank_names[rank]} in"].append(line.skill.name)
    for change, skills in skills_by_change.items():
        yield f"{new.name} {change} {and_list(skills)}."


def _courses(pupil: str, old: list[CourseLine], new: list[CourseLine], almanac: Almanac) -> Iterator[str]:
    def title(course: CourseLine) -> str:
        return f"{pupil}’s course to {course.rank_name} {course.skill.name}"

    earlier = {course.id: course for course in old}
    for course in new:
        was = earlier.pop(course.id, None)
        if was and was.end == course.end:
            continue
        if course.end is None:
            yield f"{title(course)} waits, with no end in sight."
            continue
        instead = f", not {almanac.date(was.end).text}" if was and was.end is not None else ""
        yield f"{title(course)} ends on {almanac.date(course.end).text}{instead}."
    for course in earlier.values():
        yield f"{title(course)} is struck out."


def _purse(old: Sheet, new: Sheet) -> Iterator[str]:
    def words(gold: int | None) -> str:
        return "being kept on paper" if gold is None else f"{gold:,} gp"

    if old.gold != new.gold:
        yield f"{new.name}’s purse goes from {words(old.gold)} to {words(new.gold)}."
