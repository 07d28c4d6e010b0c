"""The JSON of a note on the calendar, on the terms that `stored.py` sets down."""

from skills.models.stored_changes import EntryData


class StoredNote(EntryData):
    """`day` is the day that the note is on. Its entry bears the day of writing, and says who may see it."""

    day: int
    text: str
