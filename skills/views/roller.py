"""What the roller's templates are given: its choices, the odds of what is filled in, and the latest result."""

from dataclasses import dataclass
from functools import cache

from django.http import HttpRequest

from campaign import limits
from campaign.errors import Refusal
from campaign.forms.base import Values
from campaign.models import Member
from skills.forms.roller import RollerForm
from skills.forms.roller_rows import CharacterRow
from skills.models import SavedCheck
from skills.rules import ABILITIES, PreparedCheck, Sheet, odds_in_words
from skills.selectors.last_check import again_button
from skills.selectors.lines import Line
from skills.selectors.parties import roster_of
from skills.services.checks import resolving
from skills.views.visibility import visibility_choice


def roller_context(request: HttpRequest, member: Member) -> Values:
    roster = roster_of(member)
    # The query is lazy, so it runs only when the roller's fields are not in the cache.
    saved_checks = SavedCheck.objects.filter(campaign=member.campaign_id).order_by("pk") if member.is_referee else ()
    return {
        "roster": roster,
        "rules": roster.rules,
        "abilities": ABILITIES,
        "visibility": visibility_choice(request, member),
        # The template calls this only if it draws a roller.
        "again": cache(lambda: again_button(member)),
        "saved_checks": saved_checks,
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
    }
    if not form.characters or not form.skill_name:
        return context
    # The rows are shown even when there are no odds, so that a mistake in one can be put right.
    checks: list[list[PreparedCheck]] = [[] for _ in form.characters]
    if form.is_valid():
        try:
            request = form.check_request()
            checks = list(resolving.preview_check(member=form.member, request=request))
            context["seen"] = request.visibility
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


def latest_result(member: Member, newest_first: list[Line]) -> list[Line]:
    """The newest throw, with its line against each opponent. Of a group check, it is the reader's own."""
    rolls = [line for line in newest_first if line.result]
    if not rolls:
        return []
    newest_check = [line for line in rolls if line.batch == rolls[0].batch]
    played = {sheet.id for sheet in sheets_played_by(member)}
    own_lines = [line for line in newest_check if line.character in played]
    character = (own_lines or newest_check)[0].character
    return [line for line in reversed(newest_check) if line.character == character]


def sheets_played_by(member: Member) -> list[Sheet]:
    return [sheet for sheet in roster_of(member).playing if sheet.character.player == member.pk]
