"""Forms for who sits at the table."""

from django.forms import HiddenInput, ValidationError

from campaign.forms.base import Form
from campaign.forms.editing import EditForm
from campaign.forms.fields import Choice, Text, Ticks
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


class CodesForm(Form):
    """`remarks` say how each player stands, by their seat's id. Those in `needing` start ticked."""

    players = Ticks("Make a code for")
    address = Choice("At the address", radios=True, required=True)

    def __init__(self, data: object, remarks: dict[str, str], needing: list[str], addresses: list[str]) -> None:
        super().__init__(data, initial={"players": needing, "address": addresses[0]})
        self.choose("players", remarks.items())
        self.choose("address", ((each, each) for each in addresses))
        if len(addresses) == 1:
            self.fields["address"].widget = HiddenInput()

    def clean_players(self) -> list[str]:
        players: list[str] = self.cleaned_data["players"]
        if not players:
            raise ValidationError("Tick at least one player.")
        return players
