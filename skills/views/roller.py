"""What the roller's templates are given: its choices, the odds of what is filled in, and the newest result."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache

from django.http import HttpRequest

from campaign import limits
from campaign.errors import Refusal
from campaign.forms.base import Values
from campaign.models import Member
from campaign.wording import and_list
from skills.forms.roller import RollerForm
from skills.forms.roller_rows import CharacterRow
from skills.forms.visibility import CALLED_ALONE, MEANINGS
from skills.models import SavedCheck, SavedRoll
from skills.rules import ABILITIES, CheckRequest, PreparedCheck, Sheet, Visibility, decide_visibility, odds_in_words
from skills.selectors.last_check import again_button
from skills.selectors.lines import Line
from skills.selectors.log import Card
from skills.selectors.parties import roster_of
from skills.services.checks import resolving
from skills.views.offers import offers_for
from skills.views.treasure import treasure_context
from skills.views.visibility import visibility_choice


def roller_context(request: HttpRequest, member: Member) -> Values:
    roster = roster_of(member)

    def referee_s_list(model: type[SavedCheck | SavedRoll]) -> Iterable[object]:
        return model.objects.filter(campaign=member.campaign_id).order_by("pk") if member.is_referee else ()

    return {
        "roster": roster,
        "rules": roster.rules,
        "abilities": ABILITIES,
        "visibility": visibility_choice(request, member),
        # The template calls each of these only if it draws that part, which is often in the cache.
        "again": cache(lambda: again_button(member)),
        "saved_checks": cache(lambda: referee_s_list(SavedCheck)),
        "own_rolls": cache(lambda: referee_s_list(SavedRoll)),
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
    }
    if form.member.is_referee and not form.own_sheet:
        offers = offers_for(form)
        context["offers"] = offers
        context["marks"] = _meanings_of(offer.seen for offer in offers if offer.seen != Visibility.PUBLIC)
        context["tapped_skill"] = form.roster.skill_named(form.tapped_skill).id
        context["only_one"] = form.roster.sheets.get(form.characters[0]) if len(form.characters) == 1 else None
        context |= treasure_context(form)
    if not form.characters or not form.skill_name:
        return context
    # The rows are shown even when there are no odds, so that a mistake in one can be put right.
    checks: list[list[PreparedCheck]] = [[] for _ in form.characters]
    if form.is_valid():
        try:
            request = form.check_request()
            checks = list(resolving.preview_check(member=form.member, request=request))
            context |= _who_will_see(form, request)
        except Refusal as refusal:
            context["hindrance"] = refusal.message
    else:
        context["hindrance"] = " ".join(form.errors_by_place().values())
    known = form.roster.characters
    context["prospects"] = [
        Prospect(known[row.character].name, row, own_checks)
        for row, own_checks in zip(form.character_rows[: limits.GROUP], checks, strict=False)
        if row.character in known
    ]
    return context


def _who_will_see(form: RollerForm, request: CheckRequest) -> Values:
    """What a call would show is said too, where that is more than a roll would."""
    rolled = decide_visibility(form.roster, request)
    called = decide_visibility(form.roster, request, is_call=True)
    if_called = ""
    if form.member.is_referee and called.visibility != rolled.visibility:
        if_called = CALLED_ALONE if called.visibility == Visibility.PRIVATE else MEANINGS[called.visibility]
    return {"seen": _meanings_of([rolled.visibility]), "if_called": if_called}


def _meanings_of(visibilities: Iterable[Visibility]) -> dict[Visibility, str]:
    return {each: MEANINGS[each] for each in visibilities}


def lines_for_a_sheet(card: Card | None, characters: Collection[str]) -> tuple[Line, ...]:
    """A sheet has room for one throw of the newest check: that of one of these characters, or else the only one."""
    rolls = [line for line in card.lines if line.result] if card else []
    own = [line for line in rolls if line.character in characters]
    if own:
        return tuple(line for line in own if line.character == own[-1].character)
    return tuple(rolls) if len({line.character for line in rolls}) == 1 else ()


def sheets_played_by(member: Member) -> list[Sheet]:
    return [sheet for sheet in roster_of(member).playing if sheet.character.player == member.pk]
