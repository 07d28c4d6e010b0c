from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign.hosting import database, network, terminal
from campaign.models import User
from campaign.services import invitations


class Command(BaseCommand):
    help = "Prints a one-time link that sets a new password for the owner, or for the account named."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", help="the name that the person signs in with")

    def handle(self, *, name: str | None, **options: Any) -> None:
        for note in database.prepare():
            self.stderr.write(note)
        wanted = {"username": User.normalize_username(name)} if name else {"is_owner": True}
        user = User.objects.filter(home=None, **wanted).first()
        if user is None:
            serve = terminal.site_command("serve")
            no_owner = f"There is no owner yet. Run `{serve}`, and open the link that it prints."
            raise CommandError(f"Nobody signs in as {name}." if name else no_owner)
        address = network.site_address()
        self.stdout.write(f"To set a new password for {user}, open this within a day:\n")
        self.stdout.write(f"\n    {address}{invitations.invite_to_recover(user=user)}\n")
