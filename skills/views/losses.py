"""Warns before an edit that would take ranks away."""

from collections.abc import Callable

from campaign.forms.base import Values
from campaign.models import Member
from skills.selectors.effects import effects_between
from skills.selectors.parties import roster_of
from skills.services.writing.rehearsal import rehearsing


def if_ranks_are_lost(member: Member, act: Callable[[Member], object]) -> Values:
    """A dialog's warning of all that the act would do, or nothing if nobody would be the worse for it."""
    before = roster_of(member)
    with rehearsing(member) as stand_in:
        act(stand_in)
        after = roster_of(stand_in)
    someone_loses = any(
        after.sheets[sheet.id].rank(skill) < sheet.rank(skill)
        for sheet in before.sheets.values()
        if sheet.id in after.sheets
        for skill in sheet.skills
    )
    return {"effects": effects_between(before, after, member.campaign.almanac)} if someone_loses else {}
