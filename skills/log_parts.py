"""The log's cards and the newest result, each drawn once and kept as a part of a page."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign.cache import LINE_BYTES, cache, fleeting
from campaign.models import Member
from campaign.parts import Part
from skills.selectors.headlines import headline_of
from skills.selectors.lines import Line
from skills.selectors.log import Card


def card_part(card: Card, member: Member) -> Part:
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
