"""A note on the calendar."""

from campaign.forms.base import Form
from campaign.forms.fields import Choice, Day, Text
from campaign.models import Member

READERS = (("secret", "Referees only"), ("public", "Everyone"))


class NoteForm(Form):
    text = Text("What happens", required=True, placeholder="The baron’s men arrive")
    visibility = Choice("Who sees it", READERS, radios=True, required=True, initial="secret")

    def __init__(self, member: Member, data: object, day: int | None) -> None:
        super().__init__(data, initial={"day": day})
        self.fields["day"] = Day("On", member.campaign, help_text="Leave it blank for today.")
        self.order_fields(["text", "day", "visibility"])
