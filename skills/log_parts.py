"""The log's cards and the newest result, each drawn once and kept as a part of a page."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign.cache import LINE_BYTES, cache, fleeting
from campaign.models import Member
from campaign.parts import Part
from skills.models import Kind
from skills.rules import USUAL_DIFFICULTY, System, named_difficulty
from skills.selectors.headlines import headline_of
from skills.selectors.lines import Line
from skills.selectors.loading import rules_of
from skills.selectors.log import Card
from skills.selectors.steps import crossing_in_words, headline_of_steps, step_lines


def card_part(card: Card, member: Member) -> Part:
    """A card holds everything that its HTML shows, so the cached HTML is good for as long as the card is equal."""
    id = f"card-{card.lines[0].id}"

    def make() -> Part:
        context = {"card": card, "campaign": member.campaign, "referee": member.is_referee}
        if card.is_steps:
            context["steps"] = step_lines(card)
        return Part.of(id, render_to_string("log/steps.html" if card.is_steps else "log/card.html", context), tag="li")

    key = (id, member.campaign.uid, member.is_referee)
    return cache.get(key, card, make, lambda part: part.weigh() + LINE_BYTES * len(card.lines))


def newest_part(card: Card | None, member: Member, own_lines: tuple[Line, ...] | None = None) -> Part:
    """The headline of a check, over its lines. A sheet has room for its `own_lines` alone."""
    if card is None:
        return Part.of("newest", SafeString(""))

    if card.is_steps:
        return _newest_steps(card, member)
    difficulties = _other_difficulties(card, rules_of(member.campaign)) if member.is_referee else []

    def make() -> Part:
        context = {
            "difficulties": difficulties,
            "amended": next(iter(_open_to_judgement(card)), None),
            "headline": headline_of(card),
            "card": card,
            "own_lines": own_lines,
            "campaign": member.campaign,
            "referee": member.is_referee,
        }
        return Part.of("newest", render_to_string("log/newest.html", context))

    # Players who are shown the same lines share one drawing of them.
    own_ids = None if own_lines is None else tuple(line.id for line in own_lines)
    shown = (tuple(line.id for line in card.lines), own_ids)
    key = ("newest", member.campaign.uid, member.is_referee, shown)
    return fleeting.get(
        key, (card, own_lines, difficulties), make, lambda part: part.weigh() + LINE_BYTES * len(card.lines)
    )


def _newest_steps(card: Card, member: Member) -> Part:
    def make() -> Part:
        steps = step_lines(card)
        context = {
            "steps": steps,
            "headline": headline_of_steps(steps),
            "crossing": crossing_in_words(card),
            "campaign": member.campaign,
        }
        return Part.of("newest", render_to_string("log/newest_steps.html", context))

    key = ("newest steps", member.campaign.uid)
    return fleeting.get(key, card, make, lambda part: part.weigh() + LINE_BYTES * len(card.lines))


def _open_to_judgement(card: Card) -> list[Line]:
    """The characters' rolls that stand. A tie that was rolled again does not."""
    rolls = [line for line in card.lines if line.kind == Kind.ROLL and not line.void]
    return [line for line in rolls if line.result and "rerolled" not in line.result.marks]


def _other_difficulties(card: Card, rules: System) -> list[str]:
    """The words by which the referee can have the same dice judged again."""
    results = [line.result for line in _open_to_judgement(card) if line.result]
    if not results or not all(result.faces for result in results):
        return []
    named = [word for word, number in rules.difficulties if number is not None]
    if not named or any(result.difficulty is None for result in results):
        return ["easier", "harder"]
    current = {named_difficulty(rules, result.difficulty or "") for result in results}
    others = [word for word in named if {word} != current]
    needs_a_way_back = any(current) and not rules.usual_difficulty and not named_difficulty(rules, USUAL_DIFFICULTY)
    return [USUAL_DIFFICULTY, *others] if needs_a_way_back else others
