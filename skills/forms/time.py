"""Moving the date."""

from campaign.calendars.reading import Lean
from campaign.errors import Refusal
from campaign.forms.base import Form
from campaign.forms.fields import Day, Days, Number
from campaign.models import Member


class NextDayForm(Form):
    """The button names the day that it was drawn on, so two referees' taps move the date once."""

    from_day = Number("", required=True)


class JumpForm(Form):
    def __init__(self, member: Member, data: object) -> None:
        super().__init__(data)
        self.today = member.campaign.day
        self.fields["days"] = Days("By this many days", member.campaign, help_text="A minus sign rewinds.")
        self.fields["date"] = Day("Or to this date", member.campaign, lean=Lean.COMING)

    def distance(self) -> int:
        days = self.cleaned_data["days"]
        date = self.cleaned_data["date"]
        if (days is None) == (date is None):
            raise Refusal("Give either a number of days or a date.", "days")
        return int(days if date is None else date - self.today)

    def token(self) -> str:
        """Names this very move. The preview holds it and sends it back as `previewed`."""
        return f"{self.today}:{self.distance()}"

    def was_previewed(self) -> bool:
        return self.data.get("previewed") == self.token()
