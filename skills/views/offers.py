"""The skills that the referee's roller offers for whoever is chosen, each with its odds as the roller is filled in."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction

from campaign.errors import Refusal
from skills.forms.roller import RollerForm
from skills.rules import (
    Check,
    PreparedCheck,
    Sheet,
    Skill,
    Visibility,
    decide_visibility,
    dice_in_short,
    odds_of,
    percent,
    typical_goal,
)
from skills.services.checks import resolving

MOST_FOR_ONE = 16
MOST_FOR_A_GROUP = 8
ENOUGH_FOR_A_GROUP = 4


@dataclass(frozen=True)
class Offer:
    """`figure` is the odds, or the dice if there is no number to meet. `merit` puts the best first."""

    skill: Skill
    figure: str = ""
    detail: str = ""
    seen: Visibility = Visibility.PUBLIC
    merit: tuple[Fraction, ...] = ()


def offers_for(form: RollerForm) -> list[Offer]:
    sheets = [form.roster.sheets[id] for id in form.characters if id in form.roster.sheets]
    if not sheets:
        return []
    holders = Counter(skill for sheet in sheets for skill in {**sheet.skills, **sheet.chances})
    tapped = form.roster.skill_named(form.tapped_skill).id
    if len(sheets) == 1:
        offers = [_for_one(form, sheets[0], form.roster.skills[id]) for id in holders]
    else:
        offers = [_for_a_group(form, form.roster.skills[id], holders[id]) for id in _suitable(holders, len(sheets))]
    offers = sorted(offers, key=lambda offer: offer.merit, reverse=True)[:MOST_FOR_ONE]
    # A skill that was tapped stays on offer when someone else is chosen, or the roller would lose it.
    if tapped and all(offer.skill.id != tapped for offer in offers):
        skill = form.roster.skills[tapped]
        offers.append(
            _for_one(form, sheets[0], skill) if len(sheets) == 1 else _for_a_group(form, skill, holders[tapped])
        )
    return offers


def _suitable(holders: Counter[str], chosen: int) -> list[str]:
    """The skills that at least half of a group have, or if those are few, the most widely held."""
    commonest = [skill for skill, _ in holders.most_common(MOST_FOR_A_GROUP)]
    shared = [skill for skill in commonest if 2 * holders[skill] >= chosen]
    return shared if len(shared) >= ENOUGH_FOR_A_GROUP else commonest


def _prepared(form: RollerForm, skill: Skill) -> tuple[Offer, list[PreparedCheck]]:
    """Each chosen character's check, against the first opponent if any. A mistake in the form leaves none."""
    offer = Offer(skill, seen=skill.visibility)
    if not form.is_valid():
        return offer, []
    try:
        request = form.check_request(skill.name, with_real_dice=False)
        prepared = resolving.preview_check(member=form.member, request=request)
    except Refusal:
        return offer, []
    return replace(offer, seen=decide_visibility(form.roster, request).visibility), [checks[0] for checks in prepared]


def _for_one(form: RollerForm, sheet: Sheet, skill: Skill) -> Offer:
    offer, prepared = _prepared(form, skill)
    held = sheet.skills.get(skill.id)
    rank_name = held.rank_name if held else ""
    if not prepared:
        return replace(offer, detail=rank_name)
    check = prepared[0].check
    odds = prepared[0].odds
    if odds is None:
        typical, words = _typical_odds(form, check)
        return replace(offer, figure=dice_in_short(check), detail=_joined(rank_name, words), merit=(typical,))
    own_chance = sheet.chances[skill.id] if check.chance.own and skill.id in sheet.chances else None
    figure = percent(odds.success)
    chance_text = own_chance.text if own_chance and not own_chance.text.endswith("%") else ""
    detail = _joined(chance_text, rank_name or (own_chance.why if own_chance else ""))
    return replace(offer, figure=figure, detail=detail, merit=(odds.success,))


def _typical_odds(form: RollerForm, check: Check) -> tuple[Fraction, str]:
    """A roll for a total has no odds, so it is shown against a number that often comes up."""
    rules = form.roster.rules
    heading, goal = typical_goal(rules)
    odds = None if check.chance.dice else odds_of(rules.check(check.side, goal))
    return (odds.success, f"{percent(odds.success)} for {heading}") if odds else (Fraction(0), "")


def _for_a_group(form: RollerForm, skill: Skill, holders: int) -> Offer:
    offer, prepared = _prepared(form, skill)
    chosen = len(form.characters)
    detail = "all have it" if holders == chosen else f"{holders} of {chosen} {'has' if holders == 1 else 'have'} it"
    all_odds = [each.odds for each in prepared]
    chances = [odds.success for odds in all_odds if odds]
    if not chances or len(chances) < len(all_odds):
        return replace(offer, detail=detail, merit=(Fraction(holders), Fraction(0)))
    worst, best = percent(min(chances)), percent(max(chances))
    figure = best if worst == best else f"{worst.removesuffix('%')}–{best}"
    return replace(offer, figure=figure, detail=detail, merit=(Fraction(holders), sum(chances, Fraction(0))))


def _joined(*phrases: str) -> str:
    return " · ".join(filter(None, phrases))
