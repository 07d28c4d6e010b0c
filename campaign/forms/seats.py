"""Forms for who sits at the table."""

from campaign.forms.base import Form
from campaign.forms.editing import EditForm
from campaign.forms.fields import Choice, Text
from campaign.models import Role


class NewSeatForm(Form):
    name = Text("Their name", required=True)
    way = Choice(
        "They join as",
        radios=True,
        required=True,
        initial="link",
        choices=[
            ("link", "A player, by a link or QR code, with no sign-up"),
            (Role.PLAYER.value, "A player who signs in with a password"),
            (Role.REFEREE.value, "A co-referee, who sees every secret"),
        ],
    )


class SeatForm(EditForm):
    name = Text("Name", required=True)
    role = Choice("Role", Role.choices, required=True)
