"""Reads and writes a character's skills as one line, such as `Tracking: expert; Swimming; Climb 87%`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from campaign import limits
from campaign.errors import Refusal
from skills.rules.systems.ranks import FIRST_LEARNT
from skills.rules.systems.system import System
from skills.rules.systems.tables import read_own_chance

# A name or a rank that holds one of the separators is written in double quotes, with its own quotes doubled.
IN_QUOTES = r'"((?:[^"]|"")*)"'
ITEM = re.compile(r'(?:"(?:[^"]|"")*"|\([^()]*\)|[^;,\n])+')
QUOTED_NAME = re.compile(rf"{IN_QUOTES}\s*(?::(.*))?")
# These chances can stand on either side of a name, with no colon between them. Any other can only follow it.
PLAIN_CHANCE = r"[0-9]+ ?%|[0-9]+[ -]in[ -][0-9]+"
NAME_THEN_NUMBERS = re.compile(r"(.+?)[\s(=]+(d?[0-9].*?)\)?", re.IGNORECASE)
LONGEST_ITEM = 5 * limits.NAME


@dataclass(frozen=True)
class SkillList:
    """Both are by the skill's name."""

    ranks: dict[str, str]
    chances: dict[str, str]


def read_skill_list(text: str, rules: System) -> SkillList:
    """A bare name has the first rank that can be learnt. What could be a rank's name or a chance is the rank."""
    read = SkillList({}, {})
    for name, value in _items(text, rules):
        try:
            read.ranks[name] = rules.rank_name(rules.read_rank(value, "skills") if value else FIRST_LEARNT)
        except Refusal as not_a_rank:
            read.chances[name] = _chance(value, otherwise=not_a_rank)
    return read


def read_chance_list(text: str, rules: System) -> dict[str, str]:
    """For a list that holds chances alone, so that none is taken for a rank of the same name."""
    return {name: read_own_chance(value, {}).text for name, value in _items(text, rules)}


def _items(text: str, rules: System) -> Iterator[tuple[str, str]]:
    items = ITEM.findall(limits.clean_paragraphs(text, "skills", limits.NOTES))
    for item in filter(None, map(str.strip, items)):
        limits.clean_line(item, "skills", LONGEST_ITEM)
        name, value = _name_and_value(item, rules)
        yield limits.clean_name(name, "skills"), value


def _name_and_value(item: str, rules: System) -> tuple[str, str]:
    if found := QUOTED_NAME.fullmatch(item):
        return found[1].replace('""', '"'), _unquoted((found[2] or "").strip())
    if ":" in item:
        name, _, value = item.rpartition(":")
        return name, value.strip()
    values = "|".join([*map(re.escape, rules.rank_names), PLAIN_CHANCE])
    if found := re.fullmatch(rf"(.+?)\s*[\s(=–-]\s*({values})\)?", item, re.IGNORECASE):
        return found[1], found[2]
    if found := re.fullmatch(rf"({PLAIN_CHANCE})\s+(.+)", item, re.IGNORECASE):
        return found[2], found[1]
    found = NAME_THEN_NUMBERS.fullmatch(item)
    if found and _is_chance(found[2]):
        return found[1], found[2]
    return item, ""


def _is_chance(text: str) -> bool:
    try:
        read_own_chance(text, {})
    except Refusal:
        return False
    return True


def _unquoted(value: str) -> str:
    found = re.fullmatch(IN_QUOTES, value)
    return found[1].replace('""', '"') if found else value


def _chance(value: str, otherwise: Refusal) -> str:
    try:
        return read_own_chance(value, {}).text
    except Refusal:
        raise otherwise from None


def write_skill_list(skills: Iterable[tuple[str, str]]) -> str:
    """Each pair is a skill's name, with a rank's name or a chance."""
    return "; ".join(_item(name, value) for name, value in skills)


def _item(name: str, value: str) -> str:
    def quoted(text: str) -> str:
        return '"' + text.replace('"', '""') + '"'

    if re.search('[;,:"]', value):
        return f"{quoted(name)}: {quoted(value)}"
    return f"{quoted(name)}: {value}" if re.search('[;,"]', name) else f"{name}: {value}"


def example_skill_list(rules: System) -> str:
    """Shows how ranks and chances are written under this system."""
    ranks = [("Tracking", rules.ranks[-1].name)] if rules.top_rank else []
    return write_skill_list([*ranks, ("Climb", "87%")])
