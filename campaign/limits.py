"""Limits on what people enter, and the checks that hold them. docs/limits.md lists the same figures."""

import re
import unicodedata

from campaign.errors import Refusal

NAME = 100
NOTE = 300
NOTES = 20_000
LEVEL = 100
SCORE = 100
GOLD = 1_000_000_000
EXPERIENCE = 1_000_000_000
EXPERIENCE_BONUS = 100
SHARES = 100
EXPERIENCE_RATE = 100
LAST_DAY = 10_000_000
COURSE_DAYS = 36_500
# Courses, projects and absences that have yet to begin.
BOOKINGS = 1_000
BOOKINGS_EACH = 50
CHARACTERS = 500
SKILLS = 1_000
COURSES = 3_000
# The ranks, courses, payments and other events that stand.
FACTS = 25_000
# Over all the sheets: each rank and chance, and each table row once for every character whom it fits.
SHEET_LINES = 25_000
# The rows of any one list. A file may hold this many characters and skills too, as earlier releases allowed.
LIST_ROWS = 2_000
PLAYER_CHARACTERS = 50
# A player can add a skill only while the campaign has fewer than this.
PLAYER_SKILLS = 500
# In 24 hours, apart from rolls.
PLAYER_CHANGES = 500
SEATS = 200
CALENDAR_NOTES = 5_000
NOTES_ON_A_DAY = 20
SEARCH_WORDS = 20
GROUP = 100
OPPONENTS = 20

KILOBYTE = 1024
MEGABYTE = 1024 * KILOBYTE
# The most of a request's body that is kept in memory as it arrives, and the most that a signed-out person may send.
SMALL_REQUEST_BYTES = 64 * KILOBYTE
REQUEST_BYTES = 2 * MEGABYTE
FILE_BYTES = 5 * MEGABYTE
UNPACKED_BYTES = 50 * MEGABYTE
CAMPAIGN_BYTES = 100 * MEGABYTE
# What is kept in a day so that one account's requests act once.
RECEIPT_BYTES = 10 * MEGABYTE
ROWS = 1_000
CELLS = 2_000_000
# The JSON parser’s own limit.
NESTING = 200
# The addresses that take a file, by how they end, and the room allowed for the form around the file.
FILE_ADDRESSES = {
    "/campaigns/import": CAMPAIGN_BYTES,
    "/characters/import": FILE_BYTES,
    "/calendar": FILE_BYTES,
    "/calendar/import": FILE_BYTES,
    "/rules/upload": FILE_BYTES,
}
FORM_BYTES = 64 * KILOBYTE

# How long a request's body may take to arrive, and how long the other end of a connection may stay quiet.
REQUEST_MINUTES = 2
FILE_MINUTES = 30
SILENCE_SECONDS = 30

# Control characters other than white space, and halves of surrogate pairs, which no database stores.
UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
MINUS_SIGNS = str.maketrans("−–", "--")
THOUSANDS = re.compile(r"[+-]?[0-9]{1,3}(,[0-9]{3})+")


class TooLarge(Refusal):
    status = 413


class TooMany(Refusal):
    status = 429


def largest_file(path: str) -> int | None:
    """The size of the largest file that this address takes, if it takes one."""
    return next((size for ending, size in FILE_ADDRESSES.items() if path.endswith(ending)), None)


def check_request_size(path: str, size: int) -> None:
    """Refuses a request whose body is too large for its address."""
    if size <= REQUEST_BYTES:
        return
    file_bytes = largest_file(path)
    if file_bytes is None or size > file_bytes + FORM_BYTES:
        raise TooLarge(f"That is larger than the limit of {(file_bytes or REQUEST_BYTES) // MEGABYTE} MB.")


def clean_paragraphs(text: str, field: str, longest: int) -> str:
    """Text that may keep its line breaks."""
    if UNSTORABLE.search(text):
        raise Refusal(f"The {field} holds a character that cannot be shown. Type it afresh.", field)
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").strip()
    if len(text) > longest:
        raise Refusal(f"The {field} has {len(text):,} characters; the limit is {longest:,}.", field)
    return text


def clean_line(text: str, field: str, longest: int = NAME) -> str:
    """One line of text, perhaps empty, with its white space tidied."""
    return clean_paragraphs(" ".join(text.split()), field, longest)


def clean_name(text: str, field: str = "name", longest: int = NAME) -> str:
    """A line that may not be empty."""
    text = clean_line(text, field, longest)
    if not text:
        raise Refusal(f"The {field} is missing.", field)
    return text


def within(number: int, field: str, lowest: int, highest: int) -> int:
    if not lowest <= number <= highest:
        raise Refusal(f"The {field} must be from {lowest:,} to {highest:,}, not {number:,}.", field)
    return number
