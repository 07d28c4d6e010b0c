"""The addresses that a server listens on and is known by."""

import errno
import socket
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

# Reserved for documentation. Connecting a datagram socket to it sends nothing, but makes the system choose a route.
ANYWHERE = ("192.0.2.1", 9)
USUAL_HOST = "127.0.0.1"
USUAL_PORT = 8000


def lan_address() -> str:
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(ANYWHERE)
            return str(probe.getsockname()[0])
    except OSError:
        raise CommandError(
            "Cannot find this machine's address on the network. Join the wifi, or give the address with --host."
        ) from None


def check_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OverflowError:
        raise CommandError(f"There is no port {port}. Set --port to a number from 1 to 65535.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Stop what is using it, or set another with --port.") from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}. Set --host or --port.") from None


def record_address(address: str) -> None:
    """Leaves the address for the commands that print links. A full disk must not stop the server for this."""
    with suppress(OSError):
        _address_file().write_text(address, encoding="utf-8")


def site_address() -> str:
    """JOURNEYMAN_URL, or else where this data folder was last served, or else where it would be."""
    recorded = ""
    with suppress(OSError):
        recorded = _address_file().read_text(encoding="utf-8")
    return str(settings.PUBLIC_URL or recorded or f"http://{USUAL_HOST}:{USUAL_PORT}")


def _address_file() -> Path:
    return Path(settings.DATA_DIR, "address.txt")
