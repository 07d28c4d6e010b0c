"""What each release stored, as `tests/fixtures` keeps it."""

import gzip
import json
from dataclasses import dataclass
from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"


@dataclass(frozen=True)
class Release:
    """A site with one campaign, and that campaign's export."""

    version: str
    export_version: int

    def put_database(self, file):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(gzip.decompress((FIXTURES / f"site-{self.version}.sqlite3.gz").read_bytes()))
        return file

    def export(self):
        return json.loads((FIXTURES / f"campaign-v{self.export_version}.json").read_bytes())


FIRST = Release("1.0", export_version=1)
SECOND = Release("2.0", export_version=2)
THIRD = Release("3.0", export_version=3)
RELEASES = (FIRST, SECOND, THIRD)
