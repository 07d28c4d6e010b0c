"""Small helpers for comparing names, and for putting numbers and lists into words."""

import re
import unicodedata
from functools import lru_cache

# Longer text than this is never a name, and is not worth remembering.
LONGEST_REMEMBERED = 100


def name_key(name: str) -> str:
    """What is left of a name when letter case and width, hyphens, spacing and a full stop are set aside."""
    return _remembered_key(name) if len(name) <= LONGEST_REMEMBERED else _key(name)


def _key(name: str) -> str:
    return re.sub(r"[\s\-‐‑–]+", " ", unicodedata.normalize("NFKC", name)).strip().casefold().removesuffix(".")


# Working out a party's sheets compares the same few names thousands of times.
_remembered_key = lru_cache(maxsize=4096)(_key)


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def and_list(words: list[str] | tuple[str, ...]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"


def some_of(names: list[str], most: int = 6) -> str:
    """As `and_list`, but a long list ends with how many more it has."""
    if len(names) <= most:
        return and_list(names)
    named = names[: most - 1]
    return and_list([*named, f"{len(names) - len(named):,} more"])


def as_sentence(words: str) -> str:
    """Adds a full stop, unless the words end a sentence already."""
    return words if words.endswith((".", "!", "?", "…")) else f"{words}."
