"""A check in a few words, to be read from across the table. It goes only by the lines that its reader may see."""

from dataclasses import dataclass

from campaign.wording import and_list, counted
from skills.rules import Outcome
from skills.selectors.log import Card
from skills.selectors.secrecy.rolls import RollResult

CONTEST_VERBS = {Outcome.SUCCESS: "beats", Outcome.TIE: "ties with", Outcome.FAILURE: "loses to"}


@dataclass(frozen=True)
class Headline:
    """`subject` says who rolled what, and `verdict` how it went. `tone` is an outcome, where one fits the whole."""

    subject: str
    verdict: str
    detail: str = ""
    tone: Outcome | None = None


def headline_of(card: Card) -> Headline:
    """The card holds at least one roll."""
    rolled = [line for line in card.lines if line.result]
    throws: dict[str, list[RollResult]] = {}
    for line in rolled:
        if line.result and not line.void:
            throws.setdefault(line.character or line.result.name, []).append(line.result)
    first = rolled[0].result
    assert first
    if not throws:
        return Headline(_who_and_what(first), "Void")
    waiting = sum(1 for line in card.lines if not line.result and not line.void)
    if len(throws) == 1 and not waiting:
        (results,) = throws.values()
        return _of_one_throw(results)
    return _of_a_group(list(throws.values()), waiting)


def _who_and_what(result: RollResult) -> str:
    return f"{result.name} · {result.skill}" if result.skill else result.name


def _of_one_throw(results: list[RollResult]) -> Headline:
    """One throw has a result against each of its opponents."""
    first = results[0]
    subject = _who_and_what(first)
    if first.verdict:
        return Headline(subject, first.verdict)
    if first.outcome is None:
        return Headline(subject, _without_an_outcome(first))
    if not first.opponent:
        return Headline(subject, first.outcome.capitalize(), tone=first.outcome)
    if len(results) == 1:
        winner = first.name if first.outcome == Outcome.SUCCESS else first.opponent
        verdict = "A tie" if first.outcome == Outcome.TIE else f"{winner} wins"
        return Headline(f"{subject}, against {first.opponent}", verdict, tone=first.outcome)
    won = sum(result.outcome == Outcome.SUCCESS for result in results)
    verdict = f"Beats {won} of {len(results)}"
    return Headline(subject, verdict, _contests_in_words(results), _tone(won, len(results)))


def _without_an_outcome(result: RollResult) -> str:
    return "Rolled blind" if result.total is None else f"Total {result.total}".replace("-", "−")


def _contests_in_words(results: list[RollResult]) -> str:
    clauses = []
    for outcome, verb in CONTEST_VERBS.items():
        opponents = [result.opponent for result in results if result.outcome == outcome]
        if opponents:
            clauses.append(f"{verb} {and_list(opponents)}")
    return f"{results[0].name} {', and '.join(clauses)}."


def _of_a_group(throws: list[list[RollResult]], waiting: int) -> Headline:
    """In a contest, making it means beating every opponent."""
    skills = and_list(list(dict.fromkeys(results[0].skill for results in throws if results[0].skill)))
    subject = " · ".join(filter(None, (counted(len(throws) + waiting, "character"), skills)))
    judged = [results for results in throws if results[0].outcome]
    missed = [results[0].name for results in judged if any(each.outcome != Outcome.SUCCESS for each in results)]
    totals = [results[0] for results in throws if results[0].outcome is None and results[0].total is not None]
    details = []
    if 0 < len(missed) < len(judged):
        details.append(f"{and_list(missed)} did not.")
    if judged and totals:
        details.append(f"{and_list([result.name for result in totals])} had no number to meet.")
    if waiting:
        details.append(f"{waiting} yet to roll.")
    if judged:
        made_it = len(judged) - len(missed)
        verdict = f"{made_it} of {len(judged)} made it" if made_it else "Nobody made it"
        return Headline(subject, verdict, " ".join(details), None if waiting else _tone(made_it, len(judged)))
    if totals:
        spread = sorted({result.total or 0 for result in totals})
        verdict = f"Totals from {spread[0]} to {spread[-1]}" if spread[1:] else f"Total {spread[0]}"
        return Headline(subject, verdict.replace("-", "−"), " ".join(details))
    return Headline(subject, "Rolled blind", " ".join(details))


def _tone(successes: int, attempts: int) -> Outcome | None:
    if successes == attempts:
        return Outcome.SUCCESS
    return None if successes else Outcome.FAILURE
