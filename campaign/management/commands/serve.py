import os
from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.core.management.color import supports_color
from django.db import connection
from django.utils import autoreload

from campaign.hosting import database, network, static_files, terminal
from campaign.hosting.connections import ImpatientProtocol
from campaign.services import invitations

EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Prepares the data folder and the database, then serves the site."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="the address to listen on (127.0.0.1, or all of them with --lan)")
        parser.add_argument("--port", type=int, default=network.USUAL_PORT, help="the port to listen on (8000)")
        parser.add_argument("--lan", action="store_true", help="serve the home network, and print a QR code")
        parser.add_argument("--workers", type=int, default=1, help="the number of processes (1)")
        parser.add_argument("--reload", action="store_true", help="restart when the code or a template changes")

    def handle(self, *, host: str | None, port: int, lan: bool, workers: int, reload: bool, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if reload and workers > 1:
            raise CommandError("--reload serves with one process. Leave out --workers.")
        host = host or ("0.0.0.0" if lan else network.USUAL_HOST)
        network.check_free(host, port)
        if reload:
            # Django would only reload a changed template, but the process also caches what the old one rendered.
            autoreload.file_changed.disconnect(dispatch_uid="template_loaders_file_changed")
            autoreload.run_with_reloader(self._serve, host, port, lan, workers)
        else:
            self._serve(host, port, lan, workers)

    def _serve(self, host: str, port: int, lan: bool, workers: int) -> None:
        address = self._address(host, port, lan)
        for note in database.prepare():
            self.stdout.write(note)
        static_files.collect()
        network.record_address(address)
        self._greet(address, host, lan)
        connection.close()
        uvicorn.run(
            "campaign.config.asgi:application",
            host=host,
            port=port,
            workers=workers,
            http=ImpatientProtocol,
            lifespan="on",
            # Links are secrets, so there is no access log.
            access_log=False,
            log_config=None,
            server_header=False,
            # The application reads these headers itself, in `NamedProxies`.
            proxy_headers=False,
            ws="websockets-sansio",
            ws_max_size=1024,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=1,
        )

    def _address(self, host: str, port: int, lan: bool) -> str:
        """An address chosen on the command line stands in for JOURNEYMAN_URL, here and in the workers."""
        if settings.PUBLIC_URL:
            return str(settings.PUBLIC_URL)
        if host in EVERY_ADDRESS:
            host = network.lan_address() if lan else network.USUAL_HOST
        host = f"[{host}]" if ":" in host else host
        address = f"http://{host}:{port}"
        if lan or host not in settings.ALLOWED_HOSTS:
            settings.PUBLIC_URL = os.environ["JOURNEYMAN_URL"] = address
            settings.ALLOWED_HOSTS.append(host)
        return address

    def _greet(self, address: str, host: str, lan: bool) -> None:
        self.stdout.write(f"Journeyman is at {address}")
        if lan:
            self.stdout.write(terminal.qr_code(address, coloured=supports_color()))
        elif host in EVERY_ADDRESS and not settings.PUBLIC_URL:
            # A container cannot see which port it was published on.
            self.stdout.write("If you reach it at another address or port, set JOURNEYMAN_URL so that links use that.")
        link = invitations.invite_owner()
        if link:
            self.stdout.write(f"\nTo begin, open this link and make the owner's account:\n\n    {address}{link}\n")
        self.stdout.flush()
