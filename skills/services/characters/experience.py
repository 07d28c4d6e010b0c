"""Experience that is awarded, or set by hand. No level ever comes of it by itself."""

from campaign import limits
from campaign.errors import Refusal
from campaign.models import Member
from skills.models import Award, Character, Kind
from skills.models.entry_data import StoredPurse
from skills.rules import Awards, EarnedBy, Sheet
from skills.selectors.experience import ExperienceAccount, experience_accounts
from skills.selectors.homecoming import must_have_room_for_experience
from skills.services.writing.changes import Change, changing_campaign


def award(*, member: Member, character: str, expected: int | None = None) -> str:
    """Awards all that gold has earned. With `expected`, it is refused unless that is still how much."""
    member.require_referee("award experience")
    with changing_campaign(member) as change:
        sheet = change.roster.sheet(character)
        if not change.campaign.experience_rate:
            raise Refusal("In this campaign gold earns no experience. Change that under Settings first.")
        account = experience_accounts(member, change.roster)[sheet.id]
        if account.due <= 0:
            raise Refusal(f"{sheet.name} is due no experience.")
        if expected not in (None, account.due):
            raise Refusal(f"Things have changed since, and {sheet.name} is due {account.due:,} XP. Look again.")
        must_have_room_for_experience(sheet, account.due)
        return award_what_is_due(change, account, change.today)


def award_what_is_due(change: Change, account: ExperienceAccount, day: int) -> str:
    """Returns what the log says of it."""
    gold = "found" if change.campaign.earned_by == EarnedBy.TREASURE else "spent"
    return write_award(change, account.sheet, account.due, f" for gold {gold}", day, account.unrewarded)


def write_award(change: Change, sheet: Sheet, experience: int, why: str, day: int, gold: int = 0) -> str:
    if sheet.xp == 0:
        # Voiding an award from before a correction can leave the sum below 0, where it would swallow this one.
        Character.objects.filter(pk=sheet.character.pk).update(opening_xp=-_awarded(change, sheet))
    says = f"{sheet.name} is awarded {experience:,} XP{why}"
    Award.objects.create(
        campaign=change.campaign,
        entry=change.write_about(sheet, Kind.EXPERIENCE, says, *change.sentence_ending(day)),
        character_id=sheet.character.pk,
        day=day,
        gold=gold,
        experience=experience,
        earned_by=change.campaign.earned_by,
    )
    return f"{says}."


def set_total(change: Change, sheet: Sheet, xp: int | None) -> None:
    """Makes the total this much, by its undated opening figure. None leaves experience to paper."""
    if xp == sheet.xp:
        return
    if xp is None:
        opening = None
        says = f"{sheet.name}’s experience is now kept on paper, starting from {sheet.xp:,} XP."
    else:
        limits.within(xp, "experience", 0, limits.EXPERIENCE)
        opening = xp - _awarded(change, sheet)
        says = f"{sheet.name}’s experience is set to {xp:,} XP."
    Character.objects.filter(pk=sheet.character.pk).update(opening_xp=opening)
    change.write_about(sheet, Kind.OPENING_XP, says, data=StoredPurse(was=sheet.character.opening_xp).as_json())


def _awarded(change: Change, sheet: Sheet) -> int:
    return change.party.awards.get(sheet.id, Awards()).experience
