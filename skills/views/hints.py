"""Free text is always accepted, so a slip of the finger has to be pointed out before it is saved."""

from collections.abc import Iterable
from difflib import get_close_matches

from skills.rules.basics import key_of


def if_new(name: str, known: Iterable[str], consequence: str) -> list[str]:
    """One sentence if the name is not among those known, with the nearest that is."""
    by_key = {key_of(each): each for each in known}
    if not key_of(name) or key_of(name) in by_key:
        return []
    near = get_close_matches(key_of(name)[:100], by_key, n=1, cutoff=0.7)
    return [f"“{name.strip()}” {consequence}." + "".join(f" Did you mean {by_key[key]}?" for key in near)]
