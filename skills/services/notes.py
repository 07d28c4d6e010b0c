"""Writing a note on a day of the calendar."""

from campaign import limits
from campaign.errors import Refusal
from campaign.journal.sentences import date_of
from campaign.models import Audience, Entry, Member
from skills.models import Kind
from skills.models.entry_data import StoredNote
from skills.selectors.notes import standing_notes
from skills.services.writing.changes import changing_campaign


def write_note(*, member: Member, text: str, secret: bool, day: int | None = None) -> Entry:
    """With no day, the note is on today."""
    member.require_referee("write a note on the calendar")
    text = limits.clean_line(text, "text", limits.NOTE)
    if not text:
        raise Refusal("The note is empty. Write what happens.", "text")
    with changing_campaign(member) as change:
        day = change.today if day is None else day
        if day < 0:
            raise Refusal(f"That is before the campaign began, on {change.campaign.almanac.date(0).text}.", "day")
        limits.within(day, "day", 0, limits.LAST_DAY)
        entry = change.journal.write(
            Kind.NOTE,
            "Secret note for " if secret else "Note for ",
            date_of(day),
            f": {text}",
            audience=Audience.REFEREES if secret else Audience.TABLE,
            data=StoredNote(day=day, text=text).as_json(),
        )
        must_be_within_limits(member, day)
    return entry


def must_be_within_limits(member: Member, day: int) -> None:
    """For a write that has just added a note to this day, or brought one back."""
    standing = standing_notes(member)
    if standing.count() > limits.CALENDAR_NOTES:
        raise Refusal(f"A campaign can have {limits.CALENDAR_NOTES:,} notes. Void some in the log first.")
    if standing.filter(data__day=day).count() > limits.NOTES_ON_A_DAY:
        raise Refusal(f"A day can have {limits.NOTES_ON_A_DAY} notes. Void one of them first.", "day")
