import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from campaign.hosting import database, network
from campaign.wording import counted
from skills.services import sample


class Command(BaseCommand):
    help = "Adds a sample campaign in mid-play, and prints its sign-in links."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print the links and API tokens as JSON")
        parser.add_argument("--remove", action="store_true", help="delete the samples and their accounts")

    def handle(self, *, remove: bool, **options: Any) -> None:
        for note in database.prepare():
            self.stderr.write(note)
        if remove:
            removed = sample.remove()
            self.stdout.write(
                json.dumps({"removed": removed}) if options["json"] else f"Removed {counted(removed, 'sample')}."
            )
            return
        made, keys = sample.demonstrate()
        referee, *players = ({"link": link, "token": token} for link, token in keys)
        if options["json"]:
            players = [each | {"character": id} for each, (_, id) in zip(players, made.players, strict=True)]
            self.stdout.write(
                json.dumps({"campaign": made.referee.campaign.uid, "referee": referee, "players": players})
            )
            return
        address = network.site_address()
        self.stdout.write(f"Added {made.referee.campaign}. With the server running, open one of these:\n\n")
        for seat, (link, _) in zip((made.referee, *(seat for seat, _ in made.players)), keys, strict=True):
            self.stdout.write(f"    {seat.name:<22}{address}{link}")
