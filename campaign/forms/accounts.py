"""Forms for signing in, and for a person's own account."""

from typing import Any

from campaign.forms.base import Form
from campaign.forms.fields import Choice, Password, Text, Tick


class UsernameForm(Form):
    name = Text("Your name", required=True)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["name"].widget.attrs["autocomplete"] = "username"


class SignInForm(UsernameForm):
    password = Password("Password", "current-password")


class CredentialsForm(UsernameForm):
    password = Password("Choose a password", help_text="At least 8 characters.")


class RecoveryForm(CredentialsForm):
    """For an account with tokens, which whoever last had its password may have made."""

    end_tokens = Tick(
        "End this account’s API tokens too", initial=True, help_text="Keep them only if you made them all."
    )


class ChangePasswordForm(CredentialsForm):
    current = Password("Current password", "current-password")
    field_order = ["name", "current", "password"]


class DeleteAccountForm(Form):
    current = Password("Your password", "current-password")


class TokenForm(Form):
    name = Text("What will use it", required=True, placeholder="Dice bot")


class HandOverForm(Form):
    account = Choice("The new owner", required=True)
    current = Password("Your password", "current-password")


class AddressForm(Form):
    address = Text(
        "The site’s address on the internet",
        placeholder="https://laptop.tail1234.ts.net",
        help_text="Leave it blank to keep the site at home.",
    )
