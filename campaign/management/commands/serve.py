import os
from argparse import ArgumentParser, BooleanOptionalAction
from dataclasses import dataclass, replace
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.core.management.color import supports_color
from django.db import connection
from django.utils import autoreload

from campaign import addresses
from campaign.hosting import database, desktop, network, running, static_files, terminal
from campaign.hosting.connections import ImpatientProtocol
from campaign.services import invitations


@dataclass(frozen=True)
class Serving:
    """`opens_browser` is None when the command line does not say."""

    host: str
    port: int
    lan: bool
    workers: int
    opens_browser: bool | None

    @property
    def on_this_computer(self) -> str:
        """A browser that is signed in here stays so, whatever address the network gives the computer next week."""
        return network.address_of(network.USUAL_HOST if self.host in network.EVERY_ADDRESS else self.host, self.port)


class Command(BaseCommand):
    help = "Prepares the data folder and the database, then serves the site."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="the address to listen on (127.0.0.1, or all of them with --lan)")
        parser.add_argument("--port", type=int, help="the port to listen on (8000, or the next that is free)")
        parser.add_argument("--lan", action="store_true", help="serve the home network, and print a QR code")
        parser.add_argument(
            "--open", action=BooleanOptionalAction, help="open the site in a browser (on a first start at a desktop)"
        )
        parser.add_argument("--workers", type=int, default=1, help="the number of processes (1)")
        parser.add_argument("--reload", action="store_true", help="restart when the code or a template changes")

    def handle(self, *, host: str | None, port: int | None, workers: int, reload: bool, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if reload and workers > 1:
            raise CommandError("--reload serves with one process. Leave out --workers.")
        # The reloader runs this command twice over.
        if not reload and not running.claim():
            # A named port asks for a server of its own, unless the site is only to be opened there.
            if port is None or (options["open"] and running.address().endswith(f":{port}")):
                self._show_the_running_site(options["open"])
                return
            self.stdout.write(
                "Another server has this data folder too. If you did not mean to start two, stop this one."
            )
        host = host or ("0.0.0.0" if options["lan"] else network.USUAL_HOST)
        serving = Serving(host, self._port(host, port), options["lan"], workers, options["open"])
        if reload:
            # Django would only reload a changed template, but the process also caches what the old one rendered.
            autoreload.file_changed.disconnect(dispatch_uid="template_loaders_file_changed")
            autoreload.run_with_reloader(self._serve, replace(serving, opens_browser=False))
        else:
            self._serve(serving)

    def _show_the_running_site(self, opens_browser: bool | None) -> None:
        address = running.address()
        self.stdout.write(f"Journeyman is running already, at {address}")
        if self._wants_a_browser(opens_browser, by_default=True):
            desktop.open_when_served(address + (invitations.invite_owner() or ""))

    def _wants_a_browser(self, opens_browser: bool | None, *, by_default: bool) -> bool:
        is_wanted = by_default and self.stdout.isatty() if opens_browser is None else opens_browser
        return is_wanted and desktop.has_a_browser()

    def _port(self, host: str, named: int | None) -> int:
        """A site with a JOURNEYMAN_URL keeps to the usual port, where its proxy expects it."""
        if named is not None or settings.PUBLIC_URL:
            port = network.USUAL_PORT if named is None else named
            network.check_free(host, port)
            return port
        port = network.first_free_port(host)
        if port != network.USUAL_PORT:
            self.stdout.write(f"Another program has port {network.USUAL_PORT}, so Journeyman takes port {port}.")
        return port

    def _serve(self, serving: Serving) -> None:
        address = self._address(serving)
        for note in database.prepare():
            self.stdout.write(note)
        static_files.collect()
        network.record_address(address)
        self._greet(address, serving)
        running.announce(serving.on_this_computer)
        connection.close()
        if serving.workers == 1:
            terminal.stop_gently_if_closed()
        uvicorn.run(
            "campaign.config.asgi:application",
            host=serving.host,
            port=serving.port,
            workers=serving.workers,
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

    def _address(self, serving: Serving) -> str:
        """An address chosen on the command line stands in for JOURNEYMAN_URL, here and in the workers."""
        if settings.PUBLIC_URL:
            return str(settings.PUBLIC_URL)
        host = serving.host
        if host in network.EVERY_ADDRESS:
            host = network.lan_address() if serving.lan else network.USUAL_HOST
        if not host:
            self.stdout.write(
                "This computer is on no network, so no phone can reach it. Join the wifi, and start again."
            )
            return serving.on_this_computer
        address = network.address_of(host, serving.port)
        name = f"[{host}]" if ":" in host else host
        if serving.lan or name not in settings.ALLOWED_HOSTS:
            settings.PUBLIC_URL = os.environ["JOURNEYMAN_URL"] = address
            settings.ALLOWED_HOSTS.append(name)
        return address

    def _greet(self, address: str, serving: Serving) -> None:
        self.stdout.write(f"Journeyman is at {address}")
        if serving.lan and settings.PUBLIC_URL:
            self.stdout.write(terminal.qr_code(address, coloured=supports_color()))
        elif serving.host in network.EVERY_ADDRESS and not serving.lan and not settings.PUBLIC_URL:
            # A container cannot see which port it was published on.
            self.stdout.write("If you reach it at another address or port, set JOURNEYMAN_URL so that links use that.")
        if addresses.on_the_internet():
            self.stdout.write(f"On the internet it is at {addresses.on_the_internet()}")
        link = invitations.invite_owner()
        if link:
            self.stdout.write(f"\nTo begin, open this link and make the owner's account:\n\n    {address}{link}\n")
        self.stdout.flush()
        # A browser would refuse the secure cookies of a site behind HTTPS at any other address.
        if not settings.HTTPS and self._wants_a_browser(serving.opens_browser, by_default=bool(link)):
            desktop.open_soon(serving.on_this_computer + (link or ""))
