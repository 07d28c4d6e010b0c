"""A check in a few words, to be read from across the table. It goes only by the lines that its reader may see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from campaign.wording import and_list, as_sentence, counted
from skills.models import Kind
from skills.rules import Outcome
from skills.selectors.log import Card
from skills.selectors.secrecy.rolls import RollResult

CONTEST_VERBS = {Outcome.SUCCESS: "beats", Outcome.TIE: "ties with", Outcome.FAILURE: "loses to"}
KEPT_FROM_PLAYERS = "Only the referee knows how it went."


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
    if rolled[0].kind == Kind.REFEREE_ROLL:
        cause, *following = (result for results in throws.values() for result in results)
        return replace(_of_one_throw([cause]), detail=following_in_words(following))

    waiting = sum(1 for line in card.lines if not line.result and not line.void)
    if len(throws) == 1 and not waiting:
        (results,) = throws.values()
        return _of_one_throw(results)
    return _of_a_group(list(throws.values()), waiting)


def following_in_words(results: list[RollResult]) -> str:
    """Such as `5 goblins (2d4). Surprise: no.`"""

    def words(result: RollResult) -> str:
        if result.happens is not None:
            return f"{result.name}: {result.verdict.lower()}"
        return result.verdict or f"{result.name}: {result.total}"

    return " ".join(as_sentence(words(result)) for result in results)


def _who_and_what(result: RollResult) -> str:
    return f"{result.name} · {result.saved_as or result.skill}" if result.skill else result.name


def _of_one_throw(results: list[RollResult]) -> Headline:
    """One throw has a result against each of its opponents."""
    first = results[0]
    subject = _who_and_what(first)
    if first.verdict:
        return Headline(subject, first.verdict)
    if first.outcome is None:
        return Headline(subject, _without_an_outcome(first))
    if not first.opponent:
        return Headline(subject, _upshot(first), first.gain, first.outcome)
    if len(results) == 1:
        winner = first.name if first.outcome == Outcome.SUCCESS else first.opponent
        verdict = "A tie" if first.outcome == Outcome.TIE else f"{winner} wins"
        return Headline(f"{subject}, against {first.opponent}", verdict, tone=first.outcome)
    won = sum(result.outcome == Outcome.SUCCESS for result in results)
    verdict = f"Beats {won} of {len(results)}"
    return Headline(subject, verdict, _contests_in_words(results), _tone([result.outcome for result in results]))


def _upshot(result: RollResult) -> str:
    if result.hazard and not result.saved_as:
        return "Escapes the hazard" if result.outcome == Outcome.SUCCESS else "The hazard strikes"
    return result.decision[0].upper() + result.decision[1:]


def _without_an_outcome(result: RollResult) -> str:
    return "Rolled" if result.total is None else f"Total {result.total}".replace("-", "−")


def _contests_in_words(results: list[RollResult]) -> str:
    clauses = []
    for outcome, verb in CONTEST_VERBS.items():
        opponents = [result.opponent for result in results if result.outcome == outcome]
        if opponents:
            clauses.append(f"{verb} {and_list(opponents)}")
    return f"{results[0].name} {', and '.join(clauses)}."


def _of_a_group(throws: list[list[RollResult]], waiting: int) -> Headline:
    firsts = [results[0] for results in throws]
    what = and_list(list(dict.fromkeys(each.saved_as or each.skill for each in firsts if each.skill)))
    subject = " · ".join(filter(None, (counted(len(throws) + waiting, "character"), what)))
    judged = [(results[0].name, _overall(results)) for results in throws if results[0].outcome]
    totals = [each for each in firsts if each.outcome is None and each.total is not None]

    details = list(_who_did_what(judged, is_hazard=firsts[0].hazard))
    if judged and totals:
        details.append(f"{and_list([result.name for result in totals])} had no number to meet.")
    if not judged and not totals:
        details.append(KEPT_FROM_PLAYERS)
    if waiting:
        details.append(f"{waiting} yet to roll.")

    if judged:
        outcomes = [outcome for _, outcome in judged]
        is_whole = not waiting and len(judged) == len(throws)
        verdict = _tally(outcomes, is_hazard=firsts[0].hazard, is_whole=is_whole)
        return Headline(subject, verdict, " ".join(details), _tone(outcomes) if is_whole else None)
    if totals:
        spread = sorted({result.total or 0 for result in totals})
        verdict = f"Totals from {spread[0]} to {spread[-1]}" if spread[1:] else f"Total {spread[0]}"
        return Headline(subject, verdict.replace("-", "−"), " ".join(details))
    return Headline(subject, "Rolled", " ".join(details))


def _overall(results: list[RollResult]) -> Outcome:
    """In a contest, making it means beating every opponent."""
    outcomes = {result.outcome for result in results}
    return next((each for each in (Outcome.FAILURE, Outcome.TIE) if each in outcomes), Outcome.SUCCESS)


def _tally(outcomes: Sequence[Outcome], *, is_hazard: bool, is_whole: bool) -> str:
    """`is_whole` says that everyone has rolled, and against a number."""
    verb = "escaped" if is_hazard else "made it"
    made_it = outcomes.count(Outcome.SUCCESS)
    ties = outcomes.count(Outcome.TIE)
    if ties and not made_it:
        return f"{ties} of {len(outcomes)} tied"
    if is_whole and not made_it:
        return f"Nobody {verb}"
    return f"{made_it} of {len(outcomes)} {verb}"


def _who_did_what(judged: list[tuple[str, Outcome]], *, is_hazard: bool) -> Iterator[str]:
    """Names the smaller side, such as who found the door. In a hazard, it is who was caught that matters."""
    made_it, tied, missed = ([name for name, outcome in judged if outcome == each] for each in Outcome)
    if made_it and missed and (is_hazard or len(missed) < len(made_it)):
        yield f"{and_list(missed)} did not."
    elif made_it and missed:
        yield f"Only {and_list(made_it)}."
    if 0 < len(tied) < len(judged):
        yield f"{and_list(tied)} tied."


def _tone(outcomes: Sequence[Outcome | None]) -> Outcome | None:
    return outcomes[0] if len(set(outcomes)) == 1 else None
