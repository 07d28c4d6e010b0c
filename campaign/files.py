"""Turns an uploaded file into text or JSON, and a fault in its shape into a refusal that says where."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from campaign import limits
from campaign.errors import Refusal

# These are tried in order, after any encoding that a byte order mark names.
ENCODINGS = ["utf-8", "windows-1252"]
# Text copied from a chat comes between two of these lines.
FENCE = re.compile(r"^```\w*\r?$", re.MULTILINE)


def text_of(content: bytes) -> str:
    # Imported only when needed, to keep a server small.
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(content, user_encodings=ENCODINGS)
    text = decoded.unicode_markup or ""
    if "\0" in text or (text and decoded.contains_replacement_characters):
        raise Refusal("That file is not text. Save it as UTF-8, and try again.", "file")
    if text.lstrip().startswith("```"):
        text = FENCE.sub("", text)
    if not text.strip():
        raise Refusal("That file is empty.", "file")
    return text


def json_of(text: str) -> Any:
    try:
        return from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise json_refusal(error) from None


def json_refusal(error: ValueError | RecursionError) -> Refusal:
    """Puts a JSON parser's error into words."""
    if isinstance(error, RecursionError) or "recursion limit" in str(error):
        return Refusal(f"That file is nested more than {limits.NESTING} deep.", "file")
    return Refusal(f"That file is damaged, or is not JSON: {error}.", "file")


@contextmanager
def faults_in(what: str) -> Iterator[None]:
    """Whatever is refused inside is the file's fault, and is said to be in `what`."""
    try:
        yield
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        place = ".".join(str(part)[:40] for part in first["loc"])
        where = f"{what}, at {place}" if place else what
        raise Refusal(f"{where}: {first['msg']}.", "file") from None
    except Refusal as refusal:
        raise Refusal(f"{what}: {refusal.message}", "file") from None
