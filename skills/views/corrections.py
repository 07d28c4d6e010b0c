"""The referee's last word on a roll."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.errors import Missing
from campaign.forms.base import Values
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, posted_data, show_dialog
from campaign.views.replies import reply_to_tap
from campaign.wording import signed
from skills.forms.corrections import AmendForm
from skills.models.kinds import ROLLS
from skills.models.stored import ROLL_JSON
from skills.rules import Outcome
from skills.selectors.log import lines_of
from skills.selectors.secrecy.entries import find_entry
from skills.services.checks import amendments, corrections
from skills.services.checks.amendments import Amendment

MODIFIER_STEPS = (-2, -1, 1, 2)
ACTIONS: dict[str, Callable[[Member, str], object]] = {
    "success": lambda member, roll: corrections.overrule(member=member, roll=roll, outcome=Outcome.SUCCESS),
    "failure": lambda member, roll: corrections.overrule(member=member, roll=roll, outcome=Outcome.FAILURE),
    "void": lambda member, roll: corrections.void(member=member, roll=roll),
    "restore": lambda member, roll: corrections.restore(member=member, roll=roll),
    "reveal": lambda member, roll: corrections.reveal(member=member, roll=roll),
    "reroll": lambda member, roll: corrections.reroll_tie(member=member, roll=roll),
}


@referee_required
def correct(request: HttpRequest, member: Member, roll: str) -> HttpResponse:
    entry = find_entry(member, roll, *ROLLS)
    (line,) = lines_of(member, [entry])
    if line.void and request.method != "POST":
        return show_dialog(request, "log/void-roll.html", {"title": "A void roll", "line": line})
    form = AmendForm(ROLL_JSON.read(entry.data), posted_data(request))

    def amend(values: Values) -> None:
        amendments.amend(member=member, roll=roll, amendment=form.amendment())

    return dialog(
        request,
        form,
        amend,
        template="log/correct.html",
        title="Correct a roll",
        submit="Amend",
        line=line,
        steps=[(step, signed(step)) for step in MODIFIER_STEPS],
    )


@require_POST
@referee_required
def decide(request: HttpRequest, member: Member, roll: str, action: str) -> HttpResponse:
    """`action` is one of `ACTIONS`, or a step by which to move the modifier."""
    if action in map(str, MODIFIER_STEPS):
        step = Amendment(add=int(action))
        return reply_to_tap(request, lambda: amendments.amend(member=member, roll=roll, amendment=step))
    if action not in ACTIONS:
        raise Missing("There is no such correction.")
    return reply_to_tap(request, lambda: ACTIONS[action](member, roll))


@require_POST
@referee_required
def change_difficulty(request: HttpRequest, member: Member, roll: str) -> HttpResponse:
    seen = request.GET.get("seen", "")
    details: Values = {
        "difficulty": request.GET.get("to", ""),
        "corrections_seen": int(seen) if re.fullmatch("[0-9]{1,6}", seen) else None,
    }
    return reply_to_tap(request, lambda: amendments.change_difficulty(member=member, roll=roll, **details))
