"""An expedition's steps in a few words: a line for some turns, and a line for each day of a journey."""

import re
from dataclasses import dataclass
from itertools import groupby

from campaign.wording import and_list
from skills.models import Kind
from skills.selectors.headlines import Headline, following_in_words
from skills.selectors.lines import Line
from skills.selectors.log import Card
from skills.selectors.secrecy.rolls import RollResult, as_a_noun

THROWN_DICE = re.compile(r" \([0-9]*d[^()]*\)$")


@dataclass(frozen=True)
class StepLine:
    """`title` is such as `Turns 3 to 6`, or `Day 3, woods`. `events` names whatever should catch the referee's eye."""

    id: str
    title: str
    phrases: list[str]
    events: list[str]
    rolls: list[Line]
    void: bool

    @property
    def text(self) -> str:
        return f"{self.title}: {'; '.join(self.phrases)}" if self.phrases else self.title


def step_lines(card: Card) -> list[StepLine]:
    by_day = [list(lines) for _, lines in groupby(card.lines, lambda line: line.day)]
    # The oldest day may have been cut off from its own entry.
    return [_step_line(lines, card.has_whole_steps) for lines in by_day if lines[0].passing]


def latest_step(newest: Card | None) -> StepLine | None:
    """The last step of the newest card, if it is of steps and they stand."""
    steps = step_lines(newest) if newest and newest.is_steps else []
    return steps[-1] if steps and not steps[-1].void else None


def _step_line(lines: list[Line], is_whole: bool) -> StepLine:
    first = lines[0]
    standing = [line for line in lines if not line.void]
    results = [line.result for line in standing if line.result]
    run_out = [line.text.removesuffix(".") for line in standing if line.kind == Kind.TIMER]
    events = [_name_of(result) for result in results if _is_an_event(result)] + run_out
    if first.kind == Kind.TRAVEL:
        title, phrases = first.text.removesuffix("."), [_phrase(result) for result in results]
    else:
        title = _turns_in_words(lines)
        phrases = [_phrase(result) for result in results if result.follows or result.happens is not False] + run_out
        if is_whole and not phrases and not first.void:
            phrases = ["all quiet"]
    return StepLine(first.id, title, phrases, events, [line for line in lines if line.result], first.void)


def _turns_in_words(lines: list[Line]) -> str:
    passings = [line.passing for line in lines if line.passing]
    first, last = passings[0].turns.start, passings[-1].turns.stop - 1
    turns = f"Turn {last:,}" if first == last else f"Turns {first:,} to {last:,}"
    return f"{turns}, resting" if passings[0].is_a_rest else turns


def _name_of(result: RollResult) -> str:
    return result.saved_as or result.name


def _is_an_event(result: RollResult) -> bool:
    return result.comes_up and not result.follows and bool(result.happens or result.hazard)


def _phrase(result: RollResult) -> str:
    """Such as `not lost`, `food for 4` or `no encounter`."""
    noun = as_a_noun(_name_of(result))
    if result.yields:
        return THROWN_DICE.sub("", result.yields)
    if result.happens is not None:
        return noun if result.happens else f"no {noun}"
    if result.hazard:
        return result.decision
    if result.outcome:
        return f"{noun} {'succeeds' if result.comes_up else 'fails'}"
    return result.verdict or f"{noun} {result.total}"


def headline_of_steps(steps: list[StepLine]) -> Headline | None:
    """What the last eventful step brought. Quiet steps have no headline."""
    eventful = [step for step in steps if step.events]
    if not eventful:
        return None
    step = eventful[-1]
    results = [line.result for line in step.rolls if line.result and not line.void]
    gains = [result.gain for result in results if result.gain and _is_an_event(result)]
    following = following_in_words([result for result in results if result.follows])
    return Headline(step.title, and_list(step.events), " ".join([*gains, following]).strip())


def crossing_in_words(card: Card) -> str:
    first = card.lines[0]
    other = first.passing.crossed if first.passing else ""
    return f"{other} and {first.by} moved on at the same moment, and both counted." if other else ""
