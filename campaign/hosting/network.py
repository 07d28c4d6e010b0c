"""The addresses that a server listens on and is known by."""

import errno
import socket

from django.core.management import CommandError

# Reserved for documentation. Connecting a datagram socket to it sends nothing, but makes the system choose a route.
ANYWHERE = ("192.0.2.1", 9)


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
