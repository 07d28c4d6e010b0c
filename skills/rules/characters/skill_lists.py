"""Reads and writes a character's skills as one line, such as `Tracking: expert; Climb`."""

import re
from collections.abc import Iterable

from campaign import limits
from skills.rules.systems.ranks import Rank
from skills.rules.systems.rule_set import RuleSet

# A name that holds one of the separators is written in double quotes, with its own quotes doubled.
ITEM = re.compile(r'(?:"(?:[^"]|"")*"|\([^()]*\)|[^;,\n])+')
QUOTED = re.compile(r'"((?:[^"]|"")*)"\s*(?::(.*))?')


def read_skill_list(text: str, rules: RuleSet) -> dict[str, str]:
    """Names of skills to names of ranks. A bare name is skilled, or trained."""
    ranked = re.compile(rf"(.+?)\s*[\s(=–-]\s*({'|'.join(rules.rank_names)})\)?", re.IGNORECASE)
    skills = {}
    for item in filter(None, map(str.strip, ITEM.findall(limits.clean_paragraphs(text, "skills", limits.NOTES)))):
        limits.clean_line(item, "skills", 3 * limits.NAME)
        if found := QUOTED.fullmatch(item):
            name, rank = found[1].replace('""', '"'), found[2] or ""
        elif ":" in item:
            name, _, rank = item.rpartition(":")
        else:
            name, rank = found.groups() if (found := ranked.fullmatch(item)) else (item, "")
        read_rank = rules.read_rank(rank, "skills") if rank.strip() else Rank.SKILLED
        skills[limits.clean_name(name, "skills")] = rules.rank_names[read_rank]
    return skills


def write_skill_list(skills: Iterable[tuple[str, str]]) -> str:
    def spelt(name: str) -> str:
        return '"' + name.replace('"', '""') + '"' if re.search('[;,"]', name) else name

    return "; ".join(f"{spelt(name)}: {rank}" for name, rank in skills)
