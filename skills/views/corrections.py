"""The referee's last word on a roll."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.errors import Missing
from campaign.forms.base import Values
from campaign.forms.editing import EditForm
from campaign.forms.fields import Number, Text, Tick
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, posted_data, show_dialog
from campaign.views.replies import reply_to_tap
from campaign.wording import signed
from skills.models import Kind
from skills.models.stored import read_roll
from skills.rules import Outcome
from skills.selectors.log import lines_of
from skills.selectors.secrecy.entries import find_entry
from skills.services.checks import amendments, corrections
from skills.services.checks.amendments import Amendment

STEPS = (-2, -1, 1, 2)
ACTIONS: dict[str, Callable[[Member, str], object]] = {
    "success": lambda member, roll: corrections.overrule(member=member, roll=roll, outcome=Outcome.SUCCESS),
    "failure": lambda member, roll: corrections.overrule(member=member, roll=roll, outcome=Outcome.FAILURE),
    "void": lambda member, roll: corrections.void(member=member, roll=roll),
    "restore": lambda member, roll: corrections.restore(member=member, roll=roll),
    "reveal": lambda member, roll: corrections.reveal(member=member, roll=roll),
    "reroll": lambda member, roll: corrections.reroll_tie(member=member, roll=roll),
}


class AmendForm(EditForm):
    modifier = Number("Modifier", signed=True)
    reason = Text("For what", placeholder="rope")
    chance = Text("Chance")
    bonus = Number("Rank’s bonus", placeholder="in full")
    opponent_modifier = Number("Opponent’s modifier", signed=True)
    hazard = Tick("The chance is of a hazard")
    short = ("modifier", "reason", "chance", "bonus", "opponent_modifier")


@referee_required
def correct(request: HttpRequest, member: Member, roll: str) -> HttpResponse:
    entry = find_entry(member, roll, Kind.ROLL)
    (line,) = lines_of(member, [entry])
    if line.void and request.method != "POST":
        return show_dialog(request, "log/void-roll.html", {"title": "A void roll", "line": line})
    check = read_roll(entry.data).check
    initial: Values = {"modifier": check.side.modifier, "reason": check.side.reason}
    initial |= {"opponent_modifier": check.opponent.modifier} if check.opponent else {"chance": check.chance.text}
    initial |= {"bonus": check.bonus, "hazard": check.hazard} if check.chance.dice else {}
    form = AmendForm(posted_data(request), initial=initial)
    form.keep(*initial)
    form.remember()

    def amend(values: Values) -> None:
        changes = form.changes
        changes |= {name: changes[name] or 0 for name in changes if name.endswith("modifier")}
        cleared_bonus = "bonus" in changes and changes["bonus"] is None
        amendments.amend(member=member, roll=roll, amendment=Amendment(**changes, full_bonus=cleared_bonus))

    steps = [(step, signed(step)) for step in STEPS]
    return dialog(
        request,
        form,
        amend,
        template="log/correct.html",
        title="Correct a roll",
        submit="Amend",
        line=line,
        steps=steps,
    )


@require_POST
@referee_required
def decide(request: HttpRequest, member: Member, roll: str, action: str) -> HttpResponse:
    """`action` is one of `ACTIONS`, or a step by which to move the modifier."""
    if action in map(str, STEPS):
        return reply_to_tap(
            request, lambda: amendments.amend(member=member, roll=roll, amendment=Amendment(add=int(action)))
        )
    if action not in ACTIONS:
        raise Missing("There is no such correction.")
    return reply_to_tap(request, lambda: ACTIONS[action](member, roll))
