"""The check that a seat would repeat with Again."""

from dataclasses import dataclass

from campaign.models import Member
from campaign.wording import and_list, counted
from skills.models import AskedCheck
from skills.models.stored import read_request
from skills.rules import CheckRequest, Entrant, Visibility
from skills.selectors.parties import roster_of

MOST_NAMES = 2


@dataclass(frozen=True)
class LastCheck:
    request: CheckRequest
    manner: AskedCheck.Manner

    @property
    def was_called(self) -> bool:
        return self.manner == AskedCheck.Manner.CALLED

    @property
    def can_be_repeated(self) -> bool:
        return self.manner != AskedCheck.Manner.ANSWERED


def last_check(member: Member) -> LastCheck | None:
    """The latest that the seat rolled, called for or answered, passing over any that is void."""
    asked = AskedCheck.objects.filter(member=member, void=False).order_by("-pk").values_list("request", "manner")
    for request, manner in asked[:1]:
        return LastCheck(read_request(request), AskedCheck.Manner(manner))
    return None


@dataclass(frozen=True)
class AgainButton:
    was_called: bool
    words: str


def again_button(member: Member) -> AgainButton | None:
    last = last_check(member)
    if last is None or not last.can_be_repeated:
        return None
    return AgainButton(last.was_called, _in_words(member, last.request))


def _in_words(member: Member, request: CheckRequest) -> str:
    """Such as `Wren, secret · Hide, 2-in-6`. Who and how secret come first, in case the end does not fit."""
    characters = roster_of(member).characters

    def name(entrant: Entrant) -> str:
        if not entrant.character:
            return entrant.name
        return characters[entrant.character].name if entrant.character in characters else "someone"

    entrants = [attempt.entrant for attempt in request.attempts]
    who = and_list(list(map(name, entrants))) if len(entrants) <= MOST_NAMES else counted(len(entrants), "character")
    who_and_how_secret = [
        who,
        "" if request.visibility == Visibility.PUBLIC else request.visibility.value,
        "hidden target" if request.hide_target else "",
    ]
    what = [
        and_list(list(dict.fromkeys(entrant.skill for entrant in entrants))),
        (request.for_anyone or request.attempts[0]).chance,
        f"against {and_list(list(map(name, request.opponents)))}" if request.opponents else "",
    ]
    return f"{', '.join(filter(None, who_and_how_secret))} · {', '.join(filter(None, what))}"
