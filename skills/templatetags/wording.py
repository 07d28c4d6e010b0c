"""Filters and tags that put numbers, lists and seats into words."""

from django import template
from django.utils.safestring import SafeString

from campaign.models import Member
from campaign.wording import and_list, counted, signed
from skills.forms.visibility import FOR_A_PLAYER
from skills.rules import PlaceRoll, PlaceRule, Visibility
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
