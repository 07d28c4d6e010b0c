"""Experience for gold spent. It is only counted and recorded: levels stay the referee's to change."""

from decimal import Decimal

from campaign import limits
from campaign.errors import Refusal
from campaign.models import Member
from skills.models import Award, Kind
from skills.rules import from_hundredths, to_hundredths
from skills.selectors.experience import experience_accounts
from skills.services.writing.changes import changing_campaign


def set_rate(*, member: Member, rate: Decimal) -> None:
    """The experience for each gp, or 0 for none. It applies to all gold that no award has covered."""
    member.require_referee("set the rate of experience")
    hundredths = to_hundredths(rate, "rate", limits.EXPERIENCE_RATE)
    with changing_campaign(member) as change:
        if hundredths == change.campaign.experience_rate:
            return
        change.campaign.experience_rate = hundredths
        earns = from_hundredths(hundredths) or "no"
        change.journal.announce(f"Each gp spent on training and projects earns {earns} XP.")


def award(*, member: Member, character: str, expected: int | None = None) -> str:
    """Awards all that is due. With `expected`, it is refused unless that is still how much."""
    member.require_referee("award experience")
    with changing_campaign(member) as change:
        sheet = change.roster.sheet(character)
        if not change.campaign.experience_rate:
            raise Refusal("This campaign gives no experience for gold spent. Set a rate under Settings first.")
        account = experience_accounts(member, change.roster)[sheet.id]
        if account.due <= 0:
            raise Refusal(f"{sheet.name} is due no experience.")
        if expected not in (None, account.due):
            raise Refusal(f"Things have changed since, and {sheet.name} is due {account.due:,} XP. Look again.")
        says = f"{sheet.name} is awarded {account.due:,} XP for gold spent."
        Award.objects.create(
            campaign=change.campaign,
            entry=change.write_about(sheet, Kind.EXPERIENCE, says),
            character_id=sheet.character.pk,
            day=change.today,
            gold=account.unrewarded,
            experience=account.due,
        )
    return says
