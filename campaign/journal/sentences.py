"""An entry’s sentence is stored in parts, so that its dates and its secrets are put into words only when it is read."""

from collections.abc import Callable, Iterable
from typing import Any

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from campaign.calendars.almanac import Date


@with_config(ConfigDict(extra="forbid"))
class DayPart(TypedDict):
    """A day, labelled when it is read, so that it follows the calendar."""

    day: int


@with_config(ConfigDict(extra="forbid"))
class SecretPart(TypedDict):
    """Words for those who can see a character, and others for those who cannot."""

    character: str
    text: str
    otherwise: str


SentencePart = str | DayPart | SecretPart


def date_of(day: int) -> DayPart:
    return {"day": day}


def unless_hidden(character: str, text: str, otherwise: str = "") -> SentencePart:
    return SecretPart(character=character, text=text, otherwise=otherwise) if character else text


def read_sentence(parts: Iterable[Any], date: Callable[[int], Date], may_name: Callable[[str], bool]) -> str:
    def words(part: Any) -> str:
        if isinstance(part, str):
            return part
        if "day" in part:
            return date(part["day"]).text
        return str(part["text"] if may_name(part["character"]) else part["otherwise"])

    return "".join(map(words, parts))
