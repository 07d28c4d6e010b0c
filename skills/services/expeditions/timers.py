"""Starting timers, and changing them."""

from dataclasses import replace

from campaign import limits
from campaign.errors import Refusal
from campaign.ids import new_id
from campaign.models import Audience, Member
from campaign.wording import counted, name_key
from skills.models import Kind
from skills.models.entry_data import StoredClock
from skills.rules import Clock, Thrower, Timer, fair_face, read_turns
from skills.selectors.expedition import clock_of, route_of
from skills.services.writing.changes import Change, changing_log_only

KEEP_TIMERS = "keep timers"


def start_timer(*, member: Member, name: str, turns: str, secret: bool = False, thrower: Thrower = fair_face) -> str:
    """`turns` is a number or dice. Returns the timer's id."""
    member.require_referee(KEEP_TIMERS)
    name = limits.clean_name(name)
    length = read_turns(turns).throw(thrower)
    with changing_log_only(member) as change:
        clock = clock_of(change.campaign)
        timer = Timer(new_id(), name, clock.turn + length, secret)
        says = f"{'Secret timer: ' if secret else ''}{name} will last {counted(length, 'turn')}."
        write_timer(change, timer, says, clock.with_timer(timer))
    return timer.id


def light(*, member: Member, name: str, thrower: Thrower = fair_face) -> None:
    """Starts one of the rules' lights."""
    member.require_referee(KEEP_TIMERS)
    for rule in route_of(member.campaign).lights:
        if name_key(rule.name) == name_key(name):
            start_timer(member=member, name=rule.name, turns=rule.turns, thrower=thrower)
            return
    raise Refusal("The rules have no such light. It may have been renamed or removed.")


def lengthen_timer(*, member: Member, timer: str, turns: int) -> None:
    """Fewer than 0 turns shorten it."""
    member.require_referee(KEEP_TIMERS)
    if turns == 0:
        raise Refusal("Give a number of turns other than 0.", "turns")
    with changing_log_only(member) as change:
        clock = clock_of(change.campaign)
        old = clock.timer(timer)
        new = replace(old, ends=old.ends + turns)
        says = f"{new.name} now has {counted(clock.turns_left(new), 'turn')} left."
        write_timer(change, new, says, clock.with_timer(new))


def put_out(*, member: Member, timer: str) -> None:
    member.require_referee(KEEP_TIMERS)
    with changing_log_only(member) as change:
        clock = clock_of(change.campaign)
        found = clock.timer(timer)
        write_timer(change, found, f"{found.name} is put out.", clock.without(found))


def write_timer(change: Change, timer: Timer, says: str, after: Clock, *, passed: int = 0) -> None:
    audience = Audience.REFEREES if timer.secret else Audience.TABLE
    change.journal.write(Kind.TIMER, says, audience=audience, data=StoredClock.of(after, passed=passed).as_json())
