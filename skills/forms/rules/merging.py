"""Joins what a person typed with what has been saved since they opened the page."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Disagreement:
    """Both people changed what lies at `path`. `theirs` is None if the other one removed it or left it blank."""

    path: tuple[str, ...]
    theirs: Any


def merge(opened: Any, mine: Any, theirs: Any, path: tuple[str, ...] = ()) -> tuple[Any, list[Disagreement]]:
    """Each side's changes to `opened` are kept, key by key through nested dicts. Where they disagree, mine stand."""
    if theirs in (opened, mine):
        return mine, []
    if mine == opened:
        return theirs, []
    if not (isinstance(mine, dict) and isinstance(theirs, dict)):
        return mine, [Disagreement(path, theirs)]
    merged = {}
    disagreements = []
    for key in mine | theirs:
        value, found = merge((opened or {}).get(key), mine.get(key), theirs.get(key), (*path, key))
        disagreements += found
        if value is not None:
            merged[key] = value
    return merged, disagreements
