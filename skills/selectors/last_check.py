"""The check that a seat would repeat with Again."""

from dataclasses import dataclass, replace

from campaign.models import Entry, Member
from campaign.wording import and_list, counted, signed
from skills.models import AskedCheck, Kind
from skills.rules import CheckRequest, Entrant, RefereeRollRequest, Visibility, decide_referee_roll, decide_visibility
from skills.selectors.lines import retry_after
from skills.selectors.parties import roster_of

MOST_NAMES = 2
LATEST_ASKED = (
    "SELECT * FROM skills_askedcheck WHERE member_id = %s AND NOT void AND manner <> %s ORDER BY id DESC LIMIT 1"
)


@dataclass(frozen=True)
class LastCheck:
    request: CheckRequest | RefereeRollRequest
    manner: AskedCheck.Manner
    batch: str = ""

    @property
    def was_called(self) -> bool:
        return self.manner == AskedCheck.Manner.CALLED

    @property
    def can_be_repeated(self) -> bool:
        return self.manner != AskedCheck.Manner.ANSWERED


def last_check(member: Member, *, opens_marks: bool = False, by_a_character: bool = False) -> LastCheck | None:
    """The latest that the seat rolled, called for or answered, passing over any that is void.

    Who sees it is decided afresh, since a mark that was opened holds for one roll, and someone may be hidden now.
    `by_a_character` passes over the referee's own rolls too, unless there is nothing else.
    """
    roster = roster_of(member)
    passed_over = AskedCheck.Manner.REFEREES_OWN if by_a_character else ""
    for row in AskedCheck.objects.raw(LATEST_ASKED, [member.pk, passed_over]):
        manner = AskedCheck.Manner(row.manner)
        if manner != AskedCheck.Manner.REFEREES_OWN:
            is_call = manner == AskedCheck.Manner.CALLED
            request = replace(row.asked, opens_marks=opens_marks)
            return LastCheck(decide_visibility(roster, request, is_call=is_call), manner, row.batch)
        # A seat that has become a player's may not repeat it, or read its name.
        if member.is_referee:
            return LastCheck(decide_referee_roll(roster, row.referee_request), manner)
    return last_check(member) if by_a_character else None


@dataclass(frozen=True)
class AgainButton:
    """`once_chosen` takes its place while anyone is chosen, if that would repeat something else.

    `retry` is the skill's line on trying again, if the last try failed.
    """

    was_called: bool
    words: str
    retry: str = ""
    once_chosen: "AgainButton | None" = None


def again_button(member: Member) -> AgainButton | None:
    last = last_check(member)
    if last is None or not last.can_be_repeated:
        return None
    if isinstance(last.request, CheckRequest):
        return _button_for(member, last)
    by_a_character = last_check(member, by_a_character=True) or last
    return replace(_button_for(member, last), once_chosen=_button_for(member, by_a_character))


def _button_for(member: Member, last: LastCheck) -> AgainButton:
    if isinstance(last.request, RefereeRollRequest):
        return AgainButton(was_called=False, words=_referee_roll_in_words(member, last.request))
    return AgainButton(last.was_called, _in_words(member, last.request), _retry(member, last.request, last.batch))


def _retry(member: Member, request: CheckRequest, batch: str) -> str:
    roster = roster_of(member)
    if not (member.is_referee and any(roster.skill_named(each.entrant.skill).retry for each in request.attempts)):
        return ""
    rolls = Entry.objects.filter(campaign=member.campaign_id, batch=batch, kind=Kind.ROLL, voided_by=None)
    return next(filter(None, (retry_after(roll, roster) for roll in rolls)), "")


def _referee_roll_in_words(member: Member, request: RefereeRollRequest) -> str:
    """Such as `Reaction, secret · 2d6, −1, Wren’s CHA`."""
    what = [request.roll]
    if request.modifier:
        what.append(signed(request.modifier))
    character = roster_of(member).characters.get(request.character)
    if character:
        what.append(f"{character.name}’s {request.ability.upper()}")
    return f"{request.name}, {request.visibility} · {', '.join(what)}"


def _in_words(member: Member, request: CheckRequest) -> str:
    """Such as `Wren, secret · Hide, 2-in-6, +1`. Who and how secret come first, in case the end does not fit."""
    characters = roster_of(member).characters

    def name(entrant: Entrant) -> str:
        if not entrant.character:
            return entrant.name
        return characters[entrant.character].name if entrant.character in characters else "someone"

    entrants = [attempt.entrant for attempt in request.attempts]
    who = and_list(list(map(name, entrants))) if len(entrants) <= MOST_NAMES else counted(len(entrants), "character")
    who_and_how_secret = [
        who,
        _how_secret(member, request.visibility),
        "hidden target" if request.hide_target else "",
    ]
    for_anyone = request.for_anyone or request.attempts[0]
    what = [
        request.name or and_list(list(dict.fromkeys(entrant.skill for entrant in entrants))),
        for_anyone.chance,
        for_anyone.difficulty,
        for_anyone.entrant.edge or "",
        _modifiers_in_words(entrants),
        f"against {and_list(list(map(name, request.opponents)))}" if request.opponents else "",
    ]
    return f"{', '.join(filter(None, who_and_how_secret))} · {', '.join(filter(None, what))}"


def _how_secret(member: Member, visibility: Visibility) -> str:
    """To a player, `Wren, blind` would read like something that has befallen Wren."""
    if visibility == Visibility.BLIND and not member.is_referee:
        return "for the referee’s eyes"
    return "" if visibility == Visibility.PUBLIC else visibility.value


def _modifiers_in_words(entrants: list[Entrant]) -> str:
    modifier, *others = {entrant.modifier for entrant in entrants}
    if others:
        return "each with their own modifier"
    return signed(modifier) if modifier else ""
