"""Who is told of a correction to a roll, and in words that give away no opponent whom they cannot see."""

from collections.abc import Mapping, Sequence

from campaign.models import Audience, Entry
from skills.models.stored import ROLL_JSON
from skills.rules import Character, Roll, Visibility

FROM_WIDE_TO_NARROW = (Audience.REVEALED, Audience.TABLE, Audience.OWN, Audience.REFEREES)

Characters = Mapping[str, Character]


def most_widely_seen(throw: Sequence[Entry], characters: Characters) -> Entry:
    """The roll of a throw that a single note about the whole throw is attached to, so that it reaches every reader."""

    def narrowness(entry: Entry) -> tuple[bool, int]:
        is_blind = ROLL_JSON.read(entry.data).visibility == Visibility.BLIND
        return is_blind, FROM_WIDE_TO_NARROW.index(_audience_today(entry, characters))

    return min(throw, key=narrowness)


def opponent_to_name(entry: Entry, throw: Sequence[Entry], characters: Characters, *, to_players: bool) -> str:
    """What tells this roll apart from the others of its throw, for those who will read a note about it.

    It is empty unless they can see another, because a name would otherwise tell them that there are more.
    """
    audience = _audience_today(entry, characters) if to_players else Audience.REFEREES
    opponents = _opponents_seen_by(audience, throw, characters)
    if entry.pk not in opponents or len(opponents) == 1:
        return ""
    name = opponents[entry.pk]
    namesakes = [key for key, other_name in opponents.items() if other_name == name]
    return name if len(namesakes) == 1 else f"{name} {namesakes.index(entry.pk) + 1}"


def _opponents_seen_by(audience: Audience, throw: Sequence[Entry], characters: Characters) -> dict[int, str]:
    """The name of each opponent whom the whole audience can see, by the key of the roll's entry."""
    opponents = {}
    for entry in throw:
        roll = ROLL_JSON.read(entry.data)
        reaches = FROM_WIDE_TO_NARROW.index(_audience_today(entry, characters)) <= FROM_WIDE_TO_NARROW.index(audience)
        is_seen = audience == Audience.REFEREES or (reaches and _shows_its_opponent(roll))
        if roll.check.opponent and is_seen:
            opponents[entry.pk] = roll.check.opponent.name
    return opponents


def _shows_its_opponent(roll: Roll) -> bool:
    return not roll.hide_target and roll.visibility != Visibility.BLIND


def _audience_today(entry: Entry, characters: Characters) -> Audience:
    """A contest leaves the players' log for as long as its opponent is hidden, unless it was revealed."""
    if entry.audience != Audience.REVEALED and entry.other and characters[entry.other].hidden:
        return Audience.REFEREES
    return Audience(entry.audience)
