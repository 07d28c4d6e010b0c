"""The experience that gold has earned for each character, and that has yet to be awarded."""

from dataclasses import dataclass, replace

from campaign.models import Campaign, Member
from skills.rules import Awards, EarnedBy, Event, Roster, Sheet, experience_for, with_bonus


@dataclass(frozen=True)
class ExperienceAccount:
    """`earning` is the gold that counts, whether spent or found, and `rewarded` the part that awards have covered.

    `unrewarded` and `due` are negative if an award's fee was refunded.
    """

    sheet: Sheet
    rate: int
    spent: int
    found: int
    earning: int
    rewarded: int
    awarded: int

    @property
    def unrewarded(self) -> int:
        return self.earning - self.rewarded

    @property
    def due(self) -> int:
        return with_bonus(experience_for(self.unrewarded, self.rate), self.sheet.character.xp_bonus)

    def with_more(self, gold: int) -> "ExperienceAccount":
        return replace(self, earning=self.earning + gold)


def gold_earns(campaign: Campaign) -> EarnedBy | None:
    return EarnedBy(campaign.earned_by) if campaign.experience_rate else None


def earned_by_spending(campaign: Campaign, sheet: Sheet, gold: int) -> int:
    """What this character would earn by spending so much."""
    if gold_earns(campaign) != EarnedBy.SPENDING:
        return 0
    return with_bonus(experience_for(gold, campaign.experience_rate), sheet.character.xp_bonus)


def experience_accounts(member: Member, roster: Roster) -> dict[str, ExperienceAccount]:
    """By character. They are for referees, since they count fees paid for hidden pupils."""
    member.require_referee("see what experience is due")
    return {id: _account(member.campaign, roster, sheet) for id, sheet in roster.sheets.items()}


def _account(campaign: Campaign, roster: Roster, sheet: Sheet) -> ExperienceAccount:
    payments = roster.party.payments(sheet.id)
    spent = -sum(paid.amount for paid in payments if _is_spending(paid))
    found = sum(paid.amount for paid in payments if paid.for_xp and paid.amount > 0)
    awards = roster.party.awards.get(sheet.id, Awards())
    earning, rewarded = (found, awards.found) if campaign.earned_by == EarnedBy.TREASURE else (spent, awards.spent)
    return ExperienceAccount(sheet, campaign.experience_rate, spent, found, earning, rewarded, awards.experience)


def _is_spending(paid: Event) -> bool:
    """A course's refund comes off its fee."""
    return bool(paid.course) or (paid.for_xp and paid.amount < 0)
