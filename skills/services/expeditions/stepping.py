"""Letting turns or days of travel pass, with whatever the place rolls as they do."""

from dataclasses import dataclass, replace

from campaign import limits
from campaign.errors import Clash, Refusal
from campaign.models import Audience, Entry, Member
from campaign.wording import counted
from skills.models import Kind
from skills.models.entry_data import StoredClock, StoredRoute
from skills.models.kinds import STEPS
from skills.rules import (
    MOST_STEPS_AT_ONCE,
    PRINTED_PLACES,
    PlaceRule,
    Roll,
    Roster,
    Step,
    Thrower,
    calls_a_halt,
    fair_face,
    rolls_of_a_step,
)
from skills.selectors.expedition import Route, clock_of, latest_entry, route_of
from skills.selectors.notes import notes_between
from skills.selectors.secrecy.rolls import roll_columns
from skills.services.expeditions.timers import write_timer
from skills.services.training import advancing
from skills.services.writing.changes import Change, changing_log_only, locked_change

COMMON_NOUNS = {place.name for place in PRINTED_PLACES}


@dataclass(frozen=True)
class Sighting:
    """What the page that asks for a step was showing: how time goes in the place, and how many steps had passed."""

    step: Step
    taken: int


@dataclass(frozen=True)
class Advance:
    """`rolls` are in the order in which they were made. `news` is for whoever asked."""

    steps: int
    rolls: list[Entry]
    news: str


def advance(
    *, member: Member, steps: int = 1, rest: bool = False, seen: Sighting | None = None, thrower: Thrower = fair_face
) -> Advance:
    """Stops early after a step in which a referee's chance comes up, a timer runs out or a note's day is reached."""
    member.require_referee("move time")
    limits.within(steps, "steps", 1, MOST_STEPS_AT_ONCE)
    step = seen.step if seen else _place_of(route_of(member.campaign)).step
    # A turn changes no sheet, so it leaves all that has been worked out of them in the cache.
    with changing_log_only(member) if step == Step.TURN else locked_change(member) as change:
        route = route_of(change.journal.before)
        place = _place_of(route)
        if place.step != step:
            raise Clash(f"The party’s place is now {place.name}, where time goes by {place.step}s. Look again.")
        if step == Step.TURN:
            return _pass_turns(change, route, steps, rest, seen, thrower)
        if rest:
            raise Refusal("A rest is a turn. To rest for a day, move the date.", "rest")
        return _travel(change, route, steps, seen, thrower)


def _place_of(route: Route) -> PlaceRule:
    if route.place is None:
        raise Refusal("Choose where the party is first.", "place")
    return route.place


def _pass_turns(
    change: Change, route: Route, steps: int, rest: bool, seen: Sighting | None, thrower: Thrower
) -> Advance:
    before = clock_of(change.campaign)
    crossed = _other_referee(change, seen, before.turn)
    rolls: list[Roll] = []
    for turn in range(before.turn + 1, before.turn + steps + 1):
        made = _rolls_due(change.roster, route, turn, thrower)
        rolls += [replace(roll, turn=turn) for roll in made]
        if calls_a_halt(made) or before.running_out_by(turn):
            break
    after = before.at(turn, resting=rest)
    passed = turn - before.turn
    which = f"Turn {turn:,} passes" if passed == 1 else f"Turns {before.turn + 1:,} to {turn:,} pass"
    data = StoredClock.of(after, passed=passed, crossed=crossed).as_json()
    change.journal.write(Kind.TURN, f"{which}{' in rest' if rest else ''}.", data=data)
    entries = _write_rolls(change, rolls, change.today)
    for timer in before.running_out_by(turn):
        write_timer(change, timer, f"{timer.name} runs out.", after, passed=passed)
    news = [f"{crossed} took a turn just before you, so it is now turn {turn:,}."] if crossed else []
    return Advance(passed, entries, " ".join([*news, *_cut_short(passed, steps, "turn")]))


def _travel(change: Change, route: Route, steps: int, seen: Sighting | None, thrower: Thrower) -> Advance:
    place, stored = _place_of(route), route.stored
    crossed = _other_referee(change, seen, stored.travelled)
    last_day = advancing.destination(change.campaign, steps)
    noted_days = {note.day for note in notes_between(change.member, range(change.today + 1, last_day + 1))}
    rolls_by_day: dict[int, list[Roll]] = {}
    for number, day in enumerate(range(change.today, last_day), start=stored.travelled + 1):
        rolls_by_day[day] = _rolls_due(change.roster.on(day), route, number, thrower)
        if calls_a_halt(rolls_by_day[day]) or day + 1 in noted_days:
            break

    where = place.name.lower() if place.name in COMMON_NOUNS else place.name
    entries: list[Entry] = []

    def write_each_day() -> None:
        for number, (day, rolls) in enumerate(rolls_by_day.items(), start=stored.travelled + 1):
            data = StoredRoute(place=place.name, guide=stored.guide, travelled=number, crossed=crossed).as_json()
            says = f"Day {number:,}, {where}."
            change.journal.write(Kind.TRAVEL, says, day=day, audience=Audience.REFEREES, data=data)
            entries.extend(_write_rolls(change, rolls, day))

    news = advancing.move_the_date(change, len(rolls_by_day), on_the_way=write_each_day)
    if crossed:
        news.insert(0, f"{crossed} travelled just before you, so it is now {change.campaign.today.text}.")
    return Advance(len(rolls_by_day), entries, " ".join([*_cut_short(len(rolls_by_day), steps, "day"), *news]))


def _rolls_due(roster: Roster, route: Route, number: int, thrower: Thrower) -> list[Roll]:
    place = _place_of(route)
    guide = route.guide_in(roster) if any(roll.skill for roll in place.rolls) else None
    return rolls_of_a_step(roster, place, number, guide.id if guide else "", route.saved_rolls, thrower)


def _write_rolls(change: Change, rolls: list[Roll], day: int) -> list[Entry]:
    return [
        change.journal.write(
            Kind.ROLL if roll.check.side.character else Kind.REFEREE_ROLL, day=day, **roll_columns(roll)
        )
        for roll in rolls
    ]


def _other_referee(change: Change, seen: Sighting | None, taken: int) -> str:
    """The name of whoever else has taken a step that the page had yet to show."""
    if seen is None or seen.taken >= taken:
        return ""
    latest = latest_entry(change.campaign, *STEPS)
    return latest["actor_name"] if latest and latest["actor_id"] != change.member.pk else ""


def _cut_short(taken: int, asked: int, noun: str) -> list[str]:
    return [f"Stopped after {taken:,} of {counted(asked, noun)}."] if taken < asked else []
