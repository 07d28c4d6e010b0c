"""Calendars from other tools. Each module has a `TITLE`, `recognises(data)` and `read(data)`."""

from campaign import files
from campaign.calendars.formats import donjon, fantasy_calendar, simple_calendar
from campaign.calendars.formats.imported import ImportedCalendar
from campaign.errors import Refusal

FORMATS = (simple_calendar, fantasy_calendar, donjon)


def read(text: str) -> list[ImportedCalendar]:
    """Every calendar in the file: at least one, and each valid."""
    data = files.json_of(text)
    for reader in FORMATS:
        if isinstance(data, dict) and reader.recognises(data):
            with files.faults_in(f"This {reader.TITLE} file cannot be used"):
                calendars: list[ImportedCalendar] = reader.read(data)
                return calendars
    raise Refusal("That file is not a calendar from Simple Calendar, Fantasy-Calendar or donjon.", "file")
