"""Tags for dice, modifiers and the log's cards."""

import functools
import sys

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaign.cache import cache
from campaign.models import Campaign, Member
from campaign.wording import and_list, counted, signed
from skills.rules import Dice, Sheet
from skills.selectors.lines import Line
from skills.selectors.log import Card
from skills.selectors.parties import roster_of

register = template.Library()
register.filter("signed", signed)
register.filter("listed", and_list)
register.filter("counted", counted)

SHAPES = {
    4: "M12 1 23.5 21H.5z",
    6: "M3.5 3.5h17v17h-17z",
    8: "M12 .8 23.2 12 12 23.2.8 12z",
    10: "M12 .5 23.5 17 12 23 .5 17z",
    12: "M12 1 23 9.3 18.8 22.3H5.2L1 9.3z",
    20: "M12 .8 22 6.4v11.2l-10 5.6-10-5.6V6.4z",
}
ROUND = "M12 1a11 11 0 1 0 0 22 11 11 0 0 0 0-22z"
# Roughly what a line takes while it is kept as the version of its card.
LINE_BYTES = 1_200


def _drawn(sides: int, number: object, style: str, label: str) -> SafeString:
    return format_html(
        '<svg class="die {}" viewBox="0 0 24 24" role="img" aria-label="{}"><path d="{}"/>'
        '<text x="12" y="16"{}>{}</text></svg>',
        *(style, label, SHAPES.get(sides, ROUND), SafeString(' class="long"' * (len(str(number)) > 1)), number),
    )


@register.simple_tag
@functools.cache
def rank_die(dice: Dice, rank: int) -> SafeString:
    """A rank is its die. Where every rank rolls the same dice, a tick marks the trained."""
    number = dice.sides if dice.count == 1 else "✓" if rank else "·"
    return _drawn(dice.sides, number, f"rank-{rank:d}", dice.plain)


@register.simple_tag
def face(sides: int, shown: object) -> SafeString:
    return _drawn(sides, shown, "face", f"d{sides} showing {shown}" if sides else "no dice shown")


@register.simple_tag
def ranks_in(sheets: list[Sheet], skill: str) -> SafeString:
    """One row of the party's grid."""
    lines = (sheet.skills.get(skill) for sheet in sheets)
    return format_html_join(
        "", "<td>{}</td>", ((rank_die(line.dice, line.standing.rank) if line else "",) for line in lines)
    )


@register.filter
def played_by(member: Member, seat: Member) -> str:
    return and_list([sheet.name for sheet in roster_of(member).playing if sheet.character.player == seat.pk])


@register.simple_tag
def house() -> SafeString:
    return SafeString('<span class="mark">house</span>')


@register.simple_tag
def result(line: Line) -> SafeString:
    return render_to_string("log/result.html", {"line": line})


@register.simple_tag(takes_context=True)
def cards(context: Context, shown: list[Card]) -> SafeString:
    member = context["member"]
    return SafeString("".join(_card(card, member.campaign, member.is_referee) for card in shown))


def _card(card: Card, campaign: Campaign, referee: bool) -> SafeString:
    """A card holds all that it shows, so it is its own version."""
    return cache.get(
        key=("card", campaign.uid, card.lines[0].id, referee),
        version=card,
        make=lambda: render_to_string("log/card.html", {"card": card, "campaign": campaign, "referee": referee}),
        weigh=lambda html: sys.getsizeof(html) + LINE_BYTES * len(card.lines),
    )
