"""Recording who is away, dead, retired or back."""

from django.http import HttpRequest, HttpResponse

from campaign.forms.base import Form, Values
from campaign.forms.fields import Choice, Day, Text, Ticks
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, posted_data
from skills.rules import EventKind, Sheet
from skills.selectors.parties import roster_of
from skills.services.training import whereabouts
from skills.services.writing import rehearsal

STATUSES = {
    EventKind.AWAY: "Away",
    EventKind.BACK: "Back",
    EventKind.DEAD: "Dead",
    EventKind.RETIRED: "Retired",
    EventKind.RAISED: "Raised, or out of retirement",
}


class WhereaboutsForm(Form):
    characters = Ticks("Who")
    status = Choice("Is", [(kind.value, label) for kind, label in STATUSES.items()], radios=True, required=True)
    reason = Text("Where or why")

    def __init__(self, member: Member, data: object, about: Sheet | None) -> None:
        super().__init__(data, initial={"characters": [about.id] if about else [], "status": _likely_status(about)})
        self.choose("characters", ((each.id, each.name) for each in roster_of(member).sheets.values()))
        self.fields["day"] = Day.backdating(member.campaign, "From")
        self.fields["until"] = Day(
            "If away, back on",
            member.campaign,
            help_text="Leave it blank if nobody knows. For someone already away, this becomes their new day.",
        )


def _likely_status(sheet: Sheet | None) -> str:
    if sheet is None or sheet.absence is None:
        return EventKind.AWAY.value
    return EventKind.BACK.value if sheet.in_play else EventKind.RAISED.value


@referee_required
def absence(request: HttpRequest, member: Member) -> HttpResponse:
    def record(seat: Member, values: Values) -> str:
        arguments: Values = values | {"status": EventKind(values["status"])}
        return whereabouts.record(member=seat, **arguments)

    def preview(values: Values) -> Values:
        return {"effects": rehearsal.preview_effects(member=member, act=lambda stand_in: record(stand_in, values))}

    about = roster_of(member).sheets.get(request.GET.get("character", ""))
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
