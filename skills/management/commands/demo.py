import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign.errors import Refusal
from campaign.hosting import backups, daily_backups, database, network
from campaign.wording import counted
from skills.services import sample


class Command(BaseCommand):
    help = "Adds a sample campaign in mid-play, and prints its sign-in links."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print the links and API tokens as JSON")
        parser.add_argument("--remove", action="store_true", help="delete the samples that this command added")

    def handle(self, *, remove: bool, **options: Any) -> None:
        for note in database.prepare():
            self.stderr.write(note)
        if remove:
            self._remove(as_json=options["json"])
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

    def _remove(self, *, as_json: bool) -> None:
        """A sample that still looks like one may have been played in all the same, so the site is backed up first."""
        if not all(map(sample.is_adopted, sample.demonstrations())) and not backups.obstacle():
            try:
                self.stderr.write(f"Backed up to {daily_backups.back_up(backups.Occasion.BEFORE_REMOVING_SAMPLES)}")
            except Refusal as refusal:
                raise CommandError(f"{refusal.message} Nothing has been removed.") from None
        removed = sample.remove()
        for kept in sample.demonstrations():
            self.stderr.write(
                f"Kept {kept}, which has been renamed or has a real person in it. Its sample links still work. "
                "Its referee can delete it under Settings."
            )
        self.stdout.write(json.dumps({"removed": removed}) if as_json else f"Removed {counted(removed, 'sample')}.")
