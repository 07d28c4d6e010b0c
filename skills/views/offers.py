"""The lines that the referee's roller offers for whoever is chosen. Each is one roll, and a tap makes it."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction

from campaign.cache import cache
from campaign.errors import Refusal
from campaign.models import Member
from campaign.wording import name_key
from skills.forms.roller import RollerForm, plain_check
from skills.models import SavedCheck
from skills.rules import (
    CheckRequest,
    PreparedCheck,
    Roster,
    Sheet,
    Skill,
    Visibility,
    decide_visibility,
    percent,
    roll_in_short,
)
from skills.selectors.expedition import route_of
from skills.selectors.skill_lines import best_first
from skills.services.checks import resolving

MOST_FOR_ONE = 16
MOST_FOR_A_GROUP = 8
ENOUGH_FOR_A_GROUP = 4


@dataclass(frozen=True)
class Offer:
    """A skill, or the `saved` check of that id. `roll` names the dice or the chance, and is empty if they differ."""

    skill: Skill
    request: CheckRequest
    saved: str = ""
    detail: str = ""
    roll: str = ""
    odds: str = ""
    seen: Visibility = Visibility.PUBLIC

    @property
    def name(self) -> str:
        return self.request.name or self.skill.name


def offers_for(form: RollerForm) -> list[Offer]:
    """Their order goes by the sheets alone, so that no line moves as the roller is filled in."""
    roster = form.roster
    sheets = [roster.sheets[id] for id in form.characters if id in roster.sheets]
    if not sheets:
        return []
    skills = best_first(sheets[0])[:MOST_FOR_ONE] if len(sheets) == 1 else _shared_by(sheets, roster)
    offers = _with_saved_checks(skills, _saved_checks(form.member, roster))
    if form.opponent_rows:
        offers = _for_a_contest(offers, sheets, roster)
    return [_as_filled_in(form, offer, sheets) for offer in offers]


def _shared_by(sheets: list[Sheet], roster: Roster) -> list[Skill]:
    """The skills that at least half of a group have, or if those are few, the most widely held."""
    holders = Counter(skill for sheet in sheets for skill in {**sheet.skills, **sheet.chances})
    commonest = [skill for skill, _ in holders.most_common(MOST_FOR_A_GROUP)]
    shared = [skill for skill in commonest if 2 * holders[skill] >= len(sheets)]
    return [roster.skills[id] for id in (shared if len(shared) >= ENOUGH_FOR_A_GROUP else commonest)]


def _saved_checks(member: Member, roster: Roster) -> list[Offer]:
    """Those that a day of travel rolls, such as Lost, are left out while the party is in a dungeon."""

    def read() -> list[Offer]:
        left_out = route_of(member.campaign).rolls_left_outside
        saved = SavedCheck.objects.filter(campaign=member.campaign_id).order_by("pk")
        rows = [row for row in saved if name_key(row.name) not in left_out]
        return [Offer(roster.skill_named(row.rule.skill), replace(row.asked, name=row.name), row.uid) for row in rows]

    return cache.get(("saved checks", member.campaign.uid), member.campaign.stamp, read)


def _with_saved_checks(skills: list[Skill], saved: list[Offer]) -> list[Offer]:
    """A saved check that only rolls its skill takes that skill's line. The others follow."""
    others = list(saved)
    offers = []
    for skill in skills:
        same_roll = next((each for each in others if each.skill == skill and _has_no_terms(each)), None)
        if same_roll:
            others.remove(same_roll)
        offers.append(same_roll or Offer(skill, plain_check(skill.name)))
    return offers + others


def _has_no_terms(offer: Offer) -> bool:
    (attempt,) = offer.request.attempts
    return not (attempt.chance or attempt.hazard or attempt.entrant.modifier)


def _for_a_contest(offers: list[Offer], sheets: list[Sheet], roster: Roster) -> list[Offer]:
    """What they have a rank or a chance of their own in, and then whatever else resists a skill or is resisted."""
    resisted = [skill for skill in roster.skills.values() if skill.resisted_by]
    contested = dict.fromkeys([*resisted, *(roster.skill_named(skill.resisted_by) for skill in resisted)])

    def makes_sense(skill: Skill) -> bool:
        return skill in contested or any(_is_their_own(sheet, skill) for sheet in sheets)

    kept = [offer.skill for offer in offers if _has_no_terms(offer) and makes_sense(offer.skill)]
    return [Offer(skill, plain_check(skill.name)) for skill in dict.fromkeys([*kept, *contested])]


def _is_their_own(sheet: Sheet, skill: Skill) -> bool:
    return skill.id in sheet.skills or (skill.id in sheet.chances and not sheet.chances[skill.id].is_common)


def _as_filled_in(form: RollerForm, offer: Offer, sheets: list[Sheet]) -> Offer:
    """A mistake in the form leaves it with no figures. In a contest, they are against the first opponent."""
    offer = replace(offer, detail=_detail(offer, sheets), seen=offer.skill.visibility)
    if not form.is_valid():
        return offer
    try:
        request = form.check_request(offer.request, with_real_dice=False)
        offer = replace(offer, seen=decide_visibility(form.roster, request, is_call=form.is_a_call).visibility)
        prepared = resolving.preview_check(member=form.member, request=request)
        form.must_suit_the_dice(prepared)
    except Refusal:
        return offer
    checks = [each[0] for each in prepared]
    rolls = {roll_in_short(each.check) for each in checks}
    roll = rolls.pop() if len(rolls) == 1 else ""
    odds = _span_of_odds(checks)
    return replace(offer, roll="" if roll == odds else roll, odds=odds)


def _detail(offer: Offer, sheets: list[Sheet]) -> str:
    skill = offer.skill
    holders = [sheet for sheet in sheets if _is_their_own(sheet, skill)]
    phrases = [skill.name] if offer.name != skill.name else []
    if len(sheets) > 1 and holders:
        phrases.append(holders[0].name if len(holders) == 1 else f"{len(holders)} of {len(sheets)} have it")
    elif holders and skill.id in holders[0].skills:
        phrases.append(holders[0].skills[skill.id].rank_name)
    elif holders:
        phrases.append(holders[0].chances[skill.id].why)
    return " · ".join(phrases)


def _span_of_odds(checks: list[PreparedCheck]) -> str:
    """Such as `50%` or `17–50%`. For a hazard they are the odds that it strikes, as its chance is."""
    chances: list[Fraction] = []
    for each in checks:
        odds = each.odds
        if odds is None:
            return ""
        chances.append(odds.failure if each.check.hazard else odds.success)
    lowest, highest = percent(min(chances)), percent(max(chances))
    return highest if lowest == highest else f"{lowest.removesuffix('%')}–{highest}"
