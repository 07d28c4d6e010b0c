"""Parts of a page, which are left out of a refresh when the page has them already.

Each part carries a version made from its HTML. A page that refreshes itself lists the versions that it holds, and gets
an empty stand-in for each of those. A version depends only on what its reader sees, so it can betray no secret.
"""

import sys
import zlib
from dataclasses import dataclass
from typing import Self

from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.ids import digest

HELD_HEADER = "Held-Parts"
VERSION_LENGTH = 10


@dataclass(frozen=True, slots=True)
class Part:
    """Its HTML is kept `packed`, which takes a fraction of the memory and next to no time."""

    version: str
    packed: bytes
    stand_in: SafeString

    @classmethod
    def of(cls, id: str, html: SafeString, tag: str = "div") -> Self:
        version = digest(id + html)[:VERSION_LENGTH]
        whole = format_html('<{0} id="{1}" class="part" data-version="{2}">{3}</{0}>', tag, id, version, html)
        stand_in = format_html('<{0} id="{1}" data-unchanged></{0}>', tag, id)
        return cls(version, zlib.compress(whole.encode(), level=1), stand_in)

    @property
    def whole(self) -> SafeString:
        return SafeString(zlib.decompress(self.packed).decode())

    def weigh(self) -> int:
        return sys.getsizeof(self.packed) + sys.getsizeof(self.stand_in)

    def sent_to(self, request: HttpRequest | None) -> SafeString:
        is_held = request is not None and self.version in request.headers.get(HELD_HEADER, "")
        return self.stand_in if is_held else self.whole
