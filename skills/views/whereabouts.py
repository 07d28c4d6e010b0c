"""Recording who is away, dead, retired or back."""

from django.http import HttpRequest, HttpResponse

from campaign.forms.base import Values
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, posted_data
from skills.forms.whereabouts import WhereaboutsForm
from skills.selectors.parties import roster_of
from skills.services.training import whereabouts
from skills.services.writing import rehearsal


@referee_required
def absence(request: HttpRequest, member: Member) -> HttpResponse:
    def record(seat: Member, values: Values) -> str:
        return whereabouts.record(member=seat, **values)

    def preview(values: Values) -> Values:
        return {"effects": rehearsal.preview_effects(member=member, act=lambda stand_in: record(stand_in, values))}

    sheets = roster_of(member).sheets
    about = [sheets[id] for id in request.GET.get("character", "").split(",") if id in sheets]
    return dialog(
        request,
        WhereaboutsForm(member, posted_data(request), about),
        lambda values: record(member, values),
        preview=preview,
        preview_template="parts/previewed-effects.html",
        title="Away, dead or retired",
        lead="A course stops while its pupil or teacher is gone, and goes on when they return.",
        submit="Record",
    )
