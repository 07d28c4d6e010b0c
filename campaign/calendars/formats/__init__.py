"""Calendars from other tools. Each module has a `TITLE`, `recognises(data)` and `read(data)`."""

from campaign import files
from campaign.calendars.formats import donjon, fantasy_calendar, simple_calendar
from campaign.calendars.formats.found import Found
from campaign.errors import Refusal

FORMATS = (simple_calendar, fantasy_calendar, donjon)


def read(text: str) -> list[Found]:
    """Every calendar in the file: at least one, and each valid."""
    data = files.json_of(text)
    for format in FORMATS:
        if isinstance(data, dict) and format.recognises(data):
            with files.faults_in(f"This {format.TITLE} file cannot be used"):
                calendars: list[Found] = format.read(data)
                return calendars
    raise Refusal("That file is not a calendar from Simple Calendar, Fantasy-Calendar or donjon.", "file")
