"""The turns of one day, and the timers that run in them."""

from dataclasses import dataclass, replace

from campaign.errors import Missing, Refusal
from skills.rules.systems.places import LONGEST_TIMER, PlaceRule

MOST_TIMERS = 20


@dataclass(frozen=True)
class Timer:
    """It runs out on the turn on which it `ends`."""

    id: str
    name: str
    ends: int
    secret: bool = False


@dataclass(frozen=True)
class Clock:
    """`turn` is how many turns have passed today, and `rested` is the last that was spent resting."""

    turn: int = 0
    rested: int = 0
    timers: tuple[Timer, ...] = ()

    def turns_left(self, timer: Timer) -> int:
        return timer.ends - self.turn

    def is_rest_due(self, place: PlaceRule | None) -> bool:
        return bool(place and place.rest_every and self.turn - self.rested >= place.rest_every - 1)

    def as_players_know_it(self) -> "Clock":
        return Clock(self.turn, self.rested, tuple(timer for timer in self.timers if not timer.secret))

    def running_out_by(self, turn: int) -> list[Timer]:
        return [timer for timer in self.timers if timer.ends <= turn]

    def at(self, turn: int, *, resting: bool) -> "Clock":
        return Clock(turn, turn if resting else self.rested, tuple(each for each in self.timers if each.ends > turn))

    def timer(self, id: str) -> Timer:
        for timer in self.timers:
            if timer.id == id:
                return timer
        raise Missing("There is no such timer. It may have run out, or been put out.")

    def with_timer(self, timer: Timer) -> "Clock":
        """Starts it, or puts it in the place of the one with its id."""
        if not 1 <= self.turns_left(timer) <= LONGEST_TIMER:
            would_have = f"{timer.name} would have {self.turns_left(timer):,}"
            raise Refusal(f"A timer has from 1 to {LONGEST_TIMER:,} turns left, and {would_have}.", "turns")
        timers = {each.id: each for each in self.timers} | {timer.id: timer}
        if len(timers) > MOST_TIMERS:
            raise Refusal(f"{MOST_TIMERS} timers can run at once. Put one out first.")
        return replace(self, timers=tuple(timers.values()))

    def without(self, timer: Timer) -> "Clock":
        return replace(self, timers=tuple(each for each in self.timers if each.id != timer.id))
