"""`Campaign.system` holds the system's part of a rules file, as text."""

import json
from functools import lru_cache

from skills.rules import System, read_system, write_system


@lru_cache(maxsize=256)
def system_from_text(text: str) -> System:
    return read_system(json.loads(text))


def system_as_text(system: System) -> str:
    return json.dumps(write_system(system), ensure_ascii=False)
