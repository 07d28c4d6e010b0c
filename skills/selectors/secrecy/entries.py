"""Which journal entries a seat may see. Pages, the API, sockets and Discord all go by `_rule`."""

from collections.abc import Collection, Iterable

from django.db.models import Q, QuerySet

from campaign.errors import Missing
from campaign.models import Audience, Entry, Member
from campaign.wording import name_key
from skills.models import Kind
from skills.models.kinds import ROLLS
from skills.rules import Roster
from skills.selectors.parties import roster_of

# An entry meets a clause when each column named there holds one of the values given for it.
Clause = dict[str, Collection[str]]


def _rule(players: Roster, seat: int | None) -> list[Clause]:
    """A player sees the entries that meet any of these clauses. With no seat, this is what every player sees.

    The clauses list the characters in sight, not the hidden ones, so one hidden a moment ago is never let through.
    """
    known = {"", *players.characters}
    own = {id for id, character in players.characters.items() if seat and character.player == seat}
    return [
        {"audience": {Audience.TABLE}, "subject": known, "other": known},
        {"audience": {Audience.OWN}, "subject": own, "other": known},
        {"audience": {Audience.REVEALED}},
    ]


def _meets(entry: Entry, rule: list[Clause]) -> bool:
    return any(all(getattr(entry, column) in values for column, values in clause.items()) for clause in rule)


def _as_query(rule: list[Clause]) -> Q:
    clauses = [Q(**{f"{column}__in": list(values) for column, values in clause.items()}) for clause in rule]
    return Q(*clauses, _connector=Q.OR)


def visible_entries(member: Member) -> QuerySet[Entry]:
    """A rank that is no longer held leaves the log; other void entries stay, struck out."""
    entries = Entry.objects.filter(~Q(kind=Kind.GAIN) | Q(voided_by=None), campaign=member.campaign_id)
    if member.is_referee:
        return entries
    return entries.filter(_as_query(_rule(roster_of(member), member.pk)))


def about_skill(member: Member, entries: QuerySet[Entry], skill: str) -> QuerySet[Entry]:
    """A player's search leaves out blind rolls, or guessing at skills would find out what each was for."""
    entries = entries.filter(topic=name_key(roster_of(member).skill_named(skill).name))
    if member.is_referee:
        return entries
    return entries.filter(Q(data__visibility__isnull=True) | ~Q(data__visibility="blind"))


def find_entry(member: Member, id: str, *kinds: Kind) -> Entry:
    entry = visible_entries(member).filter(uid=id).first() if id.isalnum() else None
    if entry is None or (kinds and entry.kind not in kinds):
        noun = kinds[0].traits.noun if len(kinds) == 1 or kinds == ROLLS else "entry"
        raise Missing(f"There is no such {noun} in this campaign’s log.")
    return entry


def in_sight(member: Member, entries: Iterable[Entry]) -> list[Entry]:
    """For entries already in hand, some of which may be secrets."""
    if member.is_referee:
        return list(entries)
    rule = _rule(roster_of(member), member.pk)
    return [entry for entry in entries if _meets(entry, rule)]


def seen_by_everyone(players: Roster, entries: Iterable[Entry]) -> list[Entry]:
    """Those of the entries that every player sees."""
    rule = _rule(players, None)
    return [entry for entry in entries if _meets(entry, rule)]


def seats_that_see(players: Roster, entries: Collection[Entry]) -> set[int]:
    """Of the seats that play a character, those that see any of the entries."""
    seats = {character.player for character in players.characters.values() if character.player}
    rules = {seat: _rule(players, seat) for seat in seats}
    return {seat for seat, rule in rules.items() if any(_meets(entry, rule) for entry in entries)}
