"""Who is away, dead, retired or back."""

from campaign.forms.base import Form
from campaign.forms.fields import Choice, Day, Text, Ticks
from campaign.models import Member
from skills.rules import EventKind, Sheet
from skills.selectors.parties import roster_of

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

    def __init__(self, member: Member, data: object, about: list[Sheet]) -> None:
        status = _likely_status(about[0] if len(about) == 1 else None)
        super().__init__(data, initial={"characters": [sheet.id for sheet in about], "status": status})
        self.choose("characters", ((each.id, each.name) for each in roster_of(member).sheets.values()))
        self.fields["day"] = Day.backdating(member.campaign, "From")
        self.fields["until"] = Day.following(
            self["day"],
            "If away, back on",
            member.campaign,
            help_text="Leave it blank if nobody knows. For someone already away, this becomes their new day.",
        )

    def clean_status(self) -> EventKind:
        return EventKind(self.cleaned_data["status"])


def _likely_status(sheet: Sheet | None) -> str:
    if sheet is None or sheet.absence is None:
        return EventKind.AWAY.value
    return EventKind.BACK.value if sheet.in_play else EventKind.RAISED.value
