"""Finding entries by the words that their reader is shown."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.expressions import RawSQL

from campaign import limits
from campaign.errors import Refusal
from campaign.journal.sentences import read_sentence
from campaign.journal.words import fixed_words, fold
from campaign.models import Entry, Member
from skills.models.kinds import ROLLS
from skills.models.stored import ROLL_JSON
from skills.selectors.parties import roster_of
from skills.selectors.secrecy.rolls import roll_words


def search_columns(kind: str, says: Sequence[Any], data: dict[str, Any]) -> tuple[str | None, str]:
    """`words` and `secret_words`, for an entry that was written without them."""
    if kind not in ROLLS:
        return fixed_words(says), ""
    columns = roll_words(ROLL_JSON.read(data))
    return columns["words"], columns["secret_words"]


def with_words(member: Member, entries: QuerySet[Entry], search: str) -> QuerySet[Entry]:
    """Those of the entries that have every word of the search, in any order, whole or as part of a longer word."""
    words = fold(limits.clean_line(search, "search", limits.NOTE)).split()
    if not words:
        return entries
    if len(words) > limits.SEARCH_WORDS:
        raise Refusal(f"A search can have {limits.SEARCH_WORDS} words.", "search")
    has_them = Q()
    for word in words:
        has_it = Q(words__contains=word)
        if member.is_referee:
            has_it |= Q(secret_words__contains=word)
        has_them &= has_it
    keys = _sentences_with(member, words)
    if keys:
        # The keys are written into the SQL, as there may be more of them than SQLite takes parameters.
        has_them |= Q(pk__in=RawSQL(",".join(f"{key:d}" for key in keys), ()))
    return entries.filter(has_them)


def _sentences_with(member: Member, words: list[str]) -> list[int]:
    """Reads the sentences that have no fixed words as this seat would, and returns the keys of those that match."""
    may_name = roster_of(member).party.may_name
    date = cache(member.campaign.almanac.date)
    keys = []
    for key, says in Entry.objects.filter(campaign=member.campaign_id, words=None).values_list("pk", "says"):
        text = fold(read_sentence(says, date, may_name))
        if all(word in text for word in words):
            keys.append(key)
    return keys
