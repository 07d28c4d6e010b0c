"""Tags that draw the log's cards, and the result of a roll."""

import sys

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign.cache import cache
from campaign.models import Campaign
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
    member = context["member"]
    return SafeString("".join(_card(card, member.campaign, member.is_referee) for card in shown))


def _card(card: Card, campaign: Campaign, referee: bool) -> SafeString:
    """A card holds everything that its HTML shows, so the cached HTML is good for as long as the card is equal."""
    return cache.get(
        key=("card", campaign.uid, card.lines[0].id, referee),
        version=card,
        make=lambda: render_to_string("log/card.html", {"card": card, "campaign": campaign, "referee": referee}),
        weigh=lambda html: sys.getsizeof(html) + LINE_BYTES * len(card.lines),
    )
