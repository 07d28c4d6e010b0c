"""Coming home: treasure and experience are shared out, and upkeep is charged, all in one change."""

from campaign import limits
from campaign.models import Audience, Member
from skills.models import Character, Kind
from skills.models.entry_data import StoredRoute
from skills.rules import EarnedBy, past_day, to_hundredths
from skills.selectors.expedition import route_of
from skills.selectors.experience import gold_earns
from skills.selectors.homecoming import Homecoming, Portion, Settlement, settle
from skills.services.characters import experience, gold
from skills.services.writing.changes import Change, changing_campaign


def come_home(*, member: Member, asked: Homecoming) -> Settlement:
    """No entry names a whole amount, since players could tell from it that a hidden character had a share."""
    member.require_referee("share out treasure or experience, or charge for upkeep")
    is_backdated_charge = bool(asked.charges) and asked.day not in (None, member.campaign.day)
    with changing_campaign(member, check_conflicts=is_backdated_charge, allow_debt=asked.allow_debt) as change:
        day = past_day(asked.day, change.today)
        settlement = settle(member, change.roster, asked)
        for portion in settlement.portions:
            _write_portion(change, portion, asked, day)
        if asked.remember:
            _remember(change, asked)
        if asked.leaves_the_place:
            _leave_the_place(change)
    return settlement


def _write_portion(change: Change, portion: Portion, asked: Homecoming, day: int) -> None:
    sheet = portion.sheet
    reason = limits.clean_line(asked.reason, "reason")
    if portion.gold:
        is_found = gold_earns(change.campaign) == EarnedBy.TREASURE
        share = f"{portion.share_in_words} of {reason or 'treasure'}"
        gold.pay(change, sheet, portion.gold, share, day, for_xp=is_found)
    if portion.charge:
        charged_for = limits.clean_line(asked.charged_for, "reason", limits.NOTE) or "upkeep"
        gold.pay(change, sheet, -portion.charge, charged_for, day, for_xp=asked.charges_earn)
    if portion.experience:
        experience.write_award(change, sheet, portion.experience, f" ({reason})" if reason else "", day)
    if portion.earnings:
        experience.award_what_is_due(change, portion.earnings, day)


def _remember(change: Change, asked: Homecoming) -> None:
    characters = Character.objects.filter(campaign=change.campaign)
    for id, share in asked.shares.items():
        characters.filter(uid=id).update(share=to_hundredths(share, "share", limits.SHARES))
    for id, charge in asked.charges.items():
        characters.filter(uid=id).update(upkeep=charge)


def _leave_the_place(change: Change) -> None:
    """The guide is remembered for the next time."""
    route = route_of(change.journal.before)
    if route.place:
        data = StoredRoute(guide=route.stored.guide).as_json()
        change.journal.write(Kind.PLACE, f"The party leaves {route.place.name}.", audience=Audience.REFEREES, data=data)
