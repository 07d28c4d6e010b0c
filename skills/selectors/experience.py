"""The experience that each character is due for gold spent on training and projects."""

from dataclasses import dataclass

from django.db.models import Sum

from campaign.models import Member
from skills.models import Award
from skills.rules import Roster, Sheet, experience_for
from skills.selectors.ledgers import spent_on_courses


@dataclass(frozen=True)
class ExperienceAccount:
    """`unrewarded` is the gold that no award has covered. It and `due` are negative if an award's fee was refunded."""

    sheet: Sheet
    spent: int
    unrewarded: int
    awarded: int
    due: int


def experience_accounts(member: Member, roster: Roster) -> dict[str, ExperienceAccount]:
    """By character. They are for referees, since they count fees paid for hidden pupils."""
    member.require_referee("see what experience is due")
    campaign = member.campaign
    standing = Award.objects.filter(campaign=campaign, entry__voided_by=None)
    totals = standing.values_list("character__uid").annotate(Sum("gold"), Sum("experience"))
    awards = {id: (gold, experience) for id, gold, experience in totals}
    accounts = {}
    for id, sheet in roster.sheets.items():
        rewarded, awarded = awards.get(id, (0, 0))
        spent = spent_on_courses(roster, sheet, 0, campaign.day)
        unrewarded = spent - rewarded
        due = experience_for(unrewarded, campaign.experience_rate)
        accounts[id] = ExperienceAccount(sheet, spent, unrewarded, awarded, due)
    return accounts
