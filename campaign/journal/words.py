"""The words by which an entry is found. They are folded here, since SQLite knows the case of ASCII letters alone."""

import unicodedata
from collections.abc import Sequence

from campaign.journal.sentences import SentencePart

# What is printed, and what a keyboard types for it. The last two let Turkish i match in either case.
AS_TYPED = {"’": "'", "‘": "'", "“": '"', "”": '"', "−": "-", "–": "-", "ı": "i", "i\u0307": "i"}


def fold(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold()
    for printed, typed in AS_TYPED.items():
        text = text.replace(printed, typed)
    return text


def fixed_words(says: Sequence[SentencePart]) -> str | None:
    """None for a sentence with a date or a secret in it, whose words depend on when it is read and by whom."""
    plain = [part for part in says if isinstance(part, str)]
    return fold("".join(plain)) if len(plain) == len(says) else None
