"""Tags that draw the party on the table."""

from collections.abc import Collection

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign.cache import cache
from campaign.models import Member
from skills.selectors.parties import roster_of
from skills.selectors.party_list import PartyGroup, PartyList, PartyRow, party_list

register = template.Library()

# The digit keys choose the first characters in the list.
KEYS = "123456789"


@register.simple_tag(takes_context=True)
def listed_party(context: Context) -> PartyList:
    member = context["member"]
    return party_list(roster_of(member), member.campaign.almanac)


@register.simple_tag(takes_context=True)
def party_rows(context: Context, party: PartyList, group: PartyGroup) -> SafeString:
    first_rows = [row.id for each in party.groups for row in each.rows[: len(KEYS)]]
    keys = dict(zip(first_rows, KEYS, strict=False))
    chosen: Collection[str] = context.get("chosen") or ()
    rows = (_row(context["member"], row, keys.get(row.id, ""), row.id in chosen) for row in group.rows)
    return SafeString("".join(rows))


def _row(member: Member, row: PartyRow, key: str, is_chosen: bool) -> SafeString:
    """Each row is kept by itself, so a change to one sheet does not draw a large party afresh."""
    context = {"member": member, "campaign": member.campaign, "row": row, "key": key, "is_chosen": is_chosen}
    return cache.get(
        key=("party row", member.viewpoint, row.id),
        version=(row, key, is_chosen, member.campaign.level_training),
        make=lambda: render_to_string("table/member.html", context),
    )
