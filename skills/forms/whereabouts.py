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


class JourneyFields(Form):
    """For a form with a `status`. Such a form calls `ask_for_days` as it is built."""

    def ask_for_days(self, member: Member) -> None:
        self.fields["day"] = Day.starting(member.campaign, "From")
        self.fields["until"] = Day.following(
            self["day"],
            "If away, back on",
            member.campaign,
            help_text="Leave it blank if nobody knows. For someone already away, this becomes their new day.",
        )

    def clean_status(self) -> EventKind:
        return EventKind(self.cleaned_data["status"])


class WhereaboutsForm(JourneyFields):
    characters = Ticks("Who")
    status = Choice("Is", [(kind.value, label) for kind, label in STATUSES.items()], radios=True, required=True)
    reason = Text("Where or why")

    def __init__(self, member: Member, data: object, about: list[Sheet], calling_off: int | None = None) -> None:
        """A return on the first day of a booked absence calls it off, so `calling_off` is that day."""
        status = EventKind.BACK.value if calling_off else _likely_status(about[0] if len(about) == 1 else None)
        initial = {"characters": [sheet.id for sheet in about], "status": status, "day": calling_off}
        super().__init__(data, initial=initial)
        self.choose("characters", ((each.id, each.name) for each in roster_of(member).sheets.values()))
        self.ask_for_days(member)


class TeacherAbsenceForm(JourneyFields):
    status = Choice(
        "Is", [(kind.value, STATUSES[kind]) for kind in (EventKind.AWAY, EventKind.BACK)], radios=True, required=True
    )

    def __init__(self, member: Member, data: object, *, is_away: bool) -> None:
        super().__init__(data, initial={"status": EventKind.BACK.value if is_away else EventKind.AWAY.value})
        self.ask_for_days(member)


def _likely_status(sheet: Sheet | None) -> str:
    if sheet is None or sheet.absence is None:
        return EventKind.AWAY.value
    return EventKind.BACK.value if sheet.in_play else EventKind.RAISED.value
