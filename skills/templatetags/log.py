"""Tags that draw the log's cards, the newest result, and the result of one roll."""

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign.cache import cache, fleeting
from campaign.models import Member
from campaign.templatetags.fragments import Part
from skills.selectors.headlines import headline_of
from skills.selectors.lines import Line
from skills.selectors.log import Card

register = template.Library()

# Roughly what a line takes while it is kept as the version of its card.
LINE_BYTES = 1_200


@register.simple_tag
def result(line: Line) -> SafeString:
    return render_to_string("log/result.html", {"line": line})


@register.simple_tag(takes_context=True)
def cards(context: Context, shown: list[Card]) -> SafeString:
    request = context.get("request")
    return SafeString("".join(_card_part(card, context["member"]).sent_to(request) for card in shown))


@register.simple_tag(takes_context=True)
def newest_result(context: Context, card: Card | None, own_lines: tuple[Line, ...] | None = None) -> SafeString:
    return newest_part(card, context["member"], own_lines).sent_to(context.get("request"))


def _card_part(card: Card, member: Member) -> Part:
    """A card holds everything that its HTML shows, so the cached HTML is good for as long as the card is equal."""
    id = f"card-{card.lines[0].id}"

    def make() -> Part:
        context = {"card": card, "campaign": member.campaign, "referee": member.is_referee}
        return Part.of(id, render_to_string("log/card.html", context), tag="li")

    key = (id, member.campaign.uid, member.is_referee)
    return cache.get(key, card, make, lambda part: part.weigh() + LINE_BYTES * len(card.lines))


def newest_part(card: Card | None, member: Member, own_lines: tuple[Line, ...] | None = None) -> Part:
    """The headline of a check, over its lines. A sheet has room for its `own_lines` alone."""
    if card is None:
        return Part.of("newest", SafeString(""))

    def make() -> Part:
        context = {
            "headline": headline_of(card),
            "card": card,
            "own_lines": own_lines,
            "campaign": member.campaign,
            "referee": member.is_referee,
        }
        return Part.of("newest", render_to_string("log/newest.html", context))

    viewer = None if own_lines is None else member.pk
    key = ("newest", member.campaign.uid, member.is_referee, viewer)
    return fleeting.get(key, (card, own_lines), make, lambda part: part.weigh() + LINE_BYTES * len(card.lines))
