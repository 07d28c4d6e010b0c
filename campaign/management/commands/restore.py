from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from campaign.hosting import backups, restoring


class Command(BaseCommand):
    help = "Replaces the whole site with a backup, after checking it. Stop the server first. What it replaces is kept."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        for note in restoring.restore(file):
            self.stdout.write(note)
        self.stdout.write(f"Restored from {file} into {backups.live_file()}")
        self.stdout.write(restoring.AS_THEY_WERE)
