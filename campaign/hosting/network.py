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
PORTS_TRIED = 20
EVERY_ADDRESS = ("0.0.0.0", "::")


class PortInUse(CommandError):
    pass


def lan_address() -> str:
    """It is empty if this machine is on no network."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(ANYWHERE)
        return str(probe.getsockname()[0])
    return ""


def check_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OverflowError:
        raise CommandError(f"There is no port {port}. Set --port to a number from 1 to 65535.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortInUse(f"Port {port} is in use. Stop what is using it, or set another with --port.") from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}. Set --host or --port.") from None


def first_free_port(host: str) -> int:
    """The usual one, or else the next that is free."""
    for port in range(USUAL_PORT, USUAL_PORT + PORTS_TRIED):
        with suppress(PortInUse):
            # Some systems let a server listen on every address though another has the same port on this one.
            for each in {host, USUAL_HOST} if host in EVERY_ADDRESS else {host}:
                check_free(each, port)
            return port
    raise CommandError(f"Port {USUAL_PORT} and the next {PORTS_TRIED - 1} are in use. Set another with --port.")


def address_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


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
