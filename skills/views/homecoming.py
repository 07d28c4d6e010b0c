"""Coming home: a treasure at once from the table in the usual shares, or the whole form."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.errors import Refusal
from campaign.forms.base import Values
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, posted_data
from campaign.views.replies import reply_to_tap
from skills.forms.homecoming import HomecomingForm, TreasureForm
from skills.forms.roller import RollerForm
from skills.selectors.homecoming import settle
from skills.selectors.parties import roster_of
from skills.services.characters.homecoming import come_home


def treasure_context(roller: RollerForm) -> Values:
    """Who would get what of the amount that is typed beside the roller, or why it cannot be shared."""
    if len(roller.characters) < 2 or not roller.data.get("treasure", "").strip():
        return {}
    form = TreasureForm(roller)
    try:
        return {"sharing": settle(roller.member, roller.roster, form.homecoming()), "treasure": form["treasure"]}
    except Refusal as refusal:
        return {"sharing_hindrance": refusal.message}


@require_POST
@referee_required
def share_as_usual(request: HttpRequest, member: Member) -> HttpResponse:
    form = TreasureForm(RollerForm(member, request.POST))
    return reply_to_tap(request, lambda: come_home(member=member, asked=form.homecoming()).summary)


@referee_required
def homecoming(request: HttpRequest, member: Member) -> HttpResponse:
    roster = roster_of(member)
    chosen = [roster.sheets[id] for id in request.GET.get("character", "").split(",") if id in roster.sheets]
    form = HomecomingForm(member, posted_data(request), chosen, request.GET.get("amount", ""))
    return dialog(
        request,
        form,
        lambda _: come_home(member=member, asked=form.homecoming()).summary,
        preview=lambda _: {"sharing": settle(member, roster, form.homecoming())},
        preview_template="gold/settlement.html",
        template="gold/homecoming.html",
        title="Come home",
        submit="Record it all",
    )
