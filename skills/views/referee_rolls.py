"""A roll of the referee's own that is not in the saved list."""

from django.http import HttpRequest, HttpResponse

from campaign.forms.base import Values
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, posted_data
from skills.forms.referee_rolls import RefereeRollForm
from skills.services.checks.referee_rolls import roll_for_referee


@referee_required
def roll_once(request: HttpRequest, member: Member) -> HttpResponse:
    form = RefereeRollForm(posted_data(request))

    def roll(values: Values) -> None:
        roll_for_referee(member=member, request=form.request())

    return dialog(request, form, roll, title="A roll of your own", submit="Roll")
