"""What the roller's templates are given: its choices, the odds of what is filled in, and the newest result."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from django.http import HttpRequest

from campaign import limits
from campaign.errors import Refusal
from campaign.forms.base import Values
from campaign.models import Member
from campaign.wording import and_list
from skills.forms.roller import RollerForm, plain_check
from skills.forms.roller_rows import EDGES, CharacterRow
from skills.forms.visibility import CALLED_ALONE, MEANINGS
from skills.models import SavedRoll
from skills.rules import (
    ABILITIES,
    CheckRequest,
    PreparedCheck,
    Sheet,
    Visibility,
    decide_visibility,
    difficulties_on_offer,
    odds_in_words,
    without_dice,
)
from skills.selectors.last_check import again_button
from skills.selectors.lines import Line
from skills.selectors.log import Card
from skills.selectors.parties import roster_of
from skills.services.checks import resolving
from skills.views.homecoming import treasure_context
from skills.views.offers import offers_for
from skills.views.visibility import visibility_choice

ANY_SKILL = "Any skill"


def roller_context(request: HttpRequest, member: Member) -> Values:
    roster = roster_of(member)
    return {
        "roster": roster,
        "rules": roster.rules,
        "abilities": ABILITIES,
        "difficulties": difficulties_on_offer(roster.rules),
        "edges": EDGES,
        "visibility": visibility_choice(request, member),
        # The template calls each of these only if it draws that part, which is often in the cache.
        "again": cache(lambda: again_button(member)),
        "own_rolls": lambda: SavedRoll.objects.filter(campaign=member.campaign_id).order_by("pk"),
    }


@dataclass(frozen=True)
class Prospect:
    """One character's part before the roll: their row of fields, and a check against each opponent."""

    name: str
    row: CharacterRow
    checks: list[PreparedCheck]

    @property
    def readings(self) -> list[tuple[str, str]]:
        return [(check.reading, odds_in_words(check.odds)) for check in self.checks]


def odds_context(form: RollerForm) -> Values:
    """The odds of the check as it is filled in. If it has none, `hindrance` says why."""
    context: Values = {
        "foes": form.opponent_rows[: limits.OPPONENTS],
        "skill": form.skill_name,
        "hints": form.typo_hints(),
        "hidden_names": and_list(form.hidden_names()),
        "under_more": form.filled_in_under_more,
        "is_a_call": form.is_a_call,
    }
    marks: set[Visibility] = set()
    if form.member.is_referee and not form.own_sheet:
        offers = offers_for(form)
        context["offers"] = offers
        marks = {offer.seen for offer in offers} - {Visibility.PUBLIC}
        context["only_one"] = form.roster.sheets.get(form.characters[0]) if len(form.characters) == 1 else None
        context |= treasure_context(form)

    # The rows are shown even when there are no odds, so that a mistake in one can be put right.
    checks: list[list[PreparedCheck]] = [[] for _ in form.characters]
    if form.characters and not form.is_valid():
        context["hindrance"] = " ".join(form.errors_by_place().values())
    elif form.characters:
        try:
            # Any skill will do to find a mistake in the other fields.
            request = form.check_request(None if form.skill_name else plain_check(ANY_SKILL))
            if form.skill_name:
                checks = resolving.preview_check(member=form.member, request=request)
                form.must_suit_the_dice(checks)
                marks.add(decide_visibility(form.roster, request, is_call=form.is_a_call).visibility)
            else:
                resolving.preview_check(member=form.member, request=without_dice(request))
            context["is_called_alone"] = _is_called_alone(form, request)
        except Refusal as refusal:
            if form.skill_name or not any(offer.odds for offer in context.get("offers", ())):
                context["hindrance"] = refusal.message
    context["seen"] = _meanings_of(marks, called_alone=context.get("is_called_alone", False))
    known = form.roster.characters
    context["prospects"] = [
        Prospect(known[row.character].name, row, own_checks)
        for row, own_checks in zip(form.character_rows[: limits.GROUP], checks, strict=False)
        if row.character in known
    ]
    return context


def _is_called_alone(form: RollerForm, request: CheckRequest) -> bool:
    return form.is_a_call and decide_visibility(form.roster, request, is_call=True).is_against_the_hidden


def _meanings_of(marks: Collection[Visibility], *, called_alone: bool) -> dict[Visibility, str]:
    meanings = MEANINGS | ({Visibility.PRIVATE: CALLED_ALONE} if called_alone else {})
    return {each: meanings[each] for each in Visibility if each in marks}


def lines_for_a_sheet(card: Card | None, characters: Collection[str]) -> tuple[Line, ...]:
    """A sheet has room for one throw of the newest check: that of one of these characters, or else the only one."""
    rolls = [line for line in card.lines if line.result] if card else []
    own = [line for line in rolls if line.character in characters]
    if own:
        return tuple(line for line in own if line.character == own[-1].character)
    return tuple(rolls) if len({line.character for line in rolls}) == 1 else ()


def sheets_played_by(member: Member) -> list[Sheet]:
    return [sheet for sheet in roster_of(member).playing if sheet.character.player == member.pk]
