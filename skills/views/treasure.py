"""Sharing out treasure: at once from the table in the usual shares, or in a dialog where they can be changed."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.errors import Refusal
from campaign.forms.base import Values
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, posted_data
from campaign.views.replies import reply_to_tap
from skills.forms.gold import SharingForm, TreasureForm
from skills.forms.roller import RollerForm
from skills.selectors.parties import roster_of
from skills.selectors.treasure import plan_sharing
from skills.services.characters import gold


def treasure_context(roller: RollerForm) -> Values:
    """Who would get what of the amount that is typed beside the roller, or why it cannot be shared."""
    if len(roller.characters) < 2 or not roller.data.get("treasure", "").strip():
        return {}
    form = TreasureForm(roller)
    try:
        return {"sharing": plan_sharing(roller.roster, _amount(form), form.shares())}
    except Refusal as refusal:
        return {"sharing_hindrance": refusal.message}


def _amount(form: TreasureForm) -> int:
    if not form.is_valid():
        raise Refusal(str(form.errors["treasure"][0]))
    return int(form.cleaned_data["treasure"])


@require_POST
@referee_required
def share_as_usual(request: HttpRequest, member: Member) -> HttpResponse:
    form = TreasureForm(RollerForm(member, request.POST))
    return reply_to_tap(
        request, lambda: gold.share_out(member=member, amount=_amount(form), shares=form.shares()).summary
    )


@referee_required
def share(request: HttpRequest, member: Member) -> HttpResponse:
    roster = roster_of(member)
    chosen = [roster.sheets[id] for id in request.GET.get("character", "").split(",") if id in roster.sheets]
    form = SharingForm(member, posted_data(request), chosen, request.GET.get("amount", ""))

    def share_out(values: Values) -> str:
        details = {name: values[name] for name in ("amount", "reason", "remember", "day")}
        return gold.share_out(member=member, shares=form.shares(), **details).summary

    return dialog(
        request,
        form,
        share_out,
        preview=lambda values: {"sharing": plan_sharing(roster, values["amount"], form.shares())},
        preview_template="gold/previewed_sharing.html",
        title="Share out treasure",
        lead="Give each a number of shares, such as 1, 0.5 or 0. A blank leaves them out this once.",
        submit="Share it out",
    )
