"""Which journal entries a seat may see. Pages, the API, sockets and Discord all go by this."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from campaign.errors import Missing
from campaign.models import Audience, Entry, Member
from skills.models import Kind
from skills.reading.parties import roster_of
from skills.rules.sheets import Roster


def logged(campaign: int) -> QuerySet[Entry]:
    """A rank that is no longer held leaves the log; other void entries stay, struck out."""
    return Entry.objects.filter(~Q(kind=Kind.GAIN) | Q(voided_by=None), campaign=campaign)


def visible(member: Member) -> QuerySet[Entry]:
    """Lists the characters in sight, not the hidden ones, so that one hidden a moment ago is never let through."""
    entries = logged(member.campaign_id)
    if member.is_referee:
        return entries
    characters = roster_of(member).characters
    known = ["", *characters]
    own = [id for id, character in characters.items() if character.player == member.pk]
    audience = Q(audience=Audience.TABLE) | Q(Q(subject__in=own) | Q(other__in=own), audience=Audience.OWN)
    return entries.filter(Q(audience=Audience.REVEALED) | Q(audience, subject__in=known, other__in=known))


def find(member: Member, id: str, *kinds: Kind) -> Entry:
    entry = visible(member).filter(uid=id).first() if id.isalnum() else None
    if entry is None or (kinds and entry.kind not in kinds):
        raise Missing(f"There is no such {kinds[0] if len(kinds) == 1 else 'entry'} in this campaign’s log.")
    return entry


def onlookers(entry: Entry, players: Roster) -> set[int] | None:
    """The same rule from the entry's side: the players who see it, or None for all of them."""
    about = [id for id in (entry.subject, entry.other) if id]
    if entry.audience == Audience.REVEALED:
        return None
    if entry.audience == Audience.REFEREES or any(id not in players.characters for id in about):
        return set()
    if entry.audience == Audience.TABLE:
        return None
    return {player for id in about if (player := players.characters[id].player)}


def in_sight(member: Member, entries: Iterable[Entry]) -> list[Entry]:
    """For entries already in hand, some of which may be secrets."""
    if member.is_referee:
        return list(entries)
    seen = ((entry, onlookers(entry, roster_of(member))) for entry in entries)
    return [entry for entry, players in seen if players is None or member.pk in players]
