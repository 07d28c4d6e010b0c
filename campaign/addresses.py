"""Where people reach the site: at its own address, and perhaps on the internet through a tunnel on this computer.

The tunnel belongs to the computer, so its address is kept in the data folder and not in the database or its backups.
"""

import re
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from campaign import limits
from campaign.errors import Refusal

HTTPS_ADDRESS = re.compile(r"https://[a-z0-9]([a-z0-9.-]*[a-z0-9])?(:[0-9]{1,5})?")
THIS_COMPUTER = ("127.0.0.1", "localhost", "::1")
LONGEST_ADDRESS = 300


def _file() -> Path:
    return Path(settings.DATA_DIR, "internet-address.txt")


def on_the_internet() -> str:
    try:
        return _file().read_text(encoding="ascii")
    except OSError:
        return ""


def set_on_the_internet(typed: str) -> None:
    """A blank takes the site off the internet."""
    text = limits.clean_line(typed, "address", LONGEST_ADDRESS).lower().rstrip("/.").removesuffix(":443")
    if not text:
        _file().unlink(missing_ok=True)
        return
    address = text if "://" in text else f"https://{text}"
    if not HTTPS_ADDRESS.fullmatch(address):
        raise Refusal("Give an https address with no path, such as https://laptop.tail1234.ts.net.", "address")
    draft = _file().with_suffix(".new")
    draft.write_text(address, encoding="ascii")
    draft.replace(_file())


def is_on_the_internet(host: str) -> bool:
    """Whether a request with this Host header has come through the tunnel."""
    return f"https://{host.lower()}" == on_the_internet()


def asked_at(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def in_use() -> list[str]:
    """Those at which other people's devices can reach the site, its own first. It may be empty."""
    return list(dict.fromkeys(filter(None, (settings.PUBLIC_URL, on_the_internet()))))


def is_on_this_computer(address: str) -> bool:
    return urlsplit(address).hostname in THIS_COMPUTER and address != on_the_internet()
