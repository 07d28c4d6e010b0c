"""Filters and tags that put numbers, lists and seats into words."""

from django import template
from django.template import Context
from django.utils.safestring import SafeString

from campaign.models import Member
from campaign.wording import and_list, counted, signed
from skills.forms.visibility import FOR_A_PLAYER
from skills.rules import PlaceRoll, PlaceRule, Quote, Visibility
from skills.selectors.experience import earned_by_spending
from skills.selectors.parties import roster_of

register = template.Library()
register.filter("signed", signed)
register.filter("listed", and_list)
register.filter("counted", counted)


@register.filter
def played_by(member: Member, seat: Member) -> str:
    return and_list([sheet.name for sheet in roster_of(member).playing if sheet.character.player == seat.pk])


@register.simple_tag
def house() -> SafeString:
    """Marks a house ruling, as against a published rule."""
    return SafeString('<span class="mark">house</span>')


@register.filter
def for_a_player(visibility: Visibility) -> str:
    """What a skill's mark means, in words that need no rules."""
    return FOR_A_PLAYER.get(visibility, "")


@register.filter
def terms(roll: PlaceRoll, place: PlaceRule) -> str:
    """Such as `1-in-6 every 2 turns, then Surprise`."""
    what = roll.chance or ("their own chance" if roll.skill else "your saved roll")
    if roll.modifier:
        what += f" {signed(roll.modifier)}"
    if roll.every > 1:
        what += f" every {roll.every:,} {place.step}s"
    phrases = [
        f"the guide’s {roll.skill}" if roll.skill else "",
        f"a hazard of {what}" if roll.hazard else what,
        roll.yields,
        f"then {and_list(roll.then)}" if roll.then else "",
        "" if roll.visibility == Visibility.SECRET else roll.visibility,
    ]
    return ", ".join(filter(None, phrases))


@register.simple_tag(takes_context=True)
def would_earn(context: Context, quote: Quote) -> str:
    """A sentence on the experience that a course's price would earn its payer, if it would earn any."""
    highest = quote.course.price if quote.course else 0
    prices = (quote.asked.lowest_price or 0, highest) if quote.asked.price_dice else (highest,)
    earned = [earned_by_spending(context["campaign"], quote.payer, price) for price in prices]
    return f"It would earn {' to '.join(f'{each:,}' for each in earned)} XP." if earned[-1] else ""
