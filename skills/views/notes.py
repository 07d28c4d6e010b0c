"""Writing a note on the calendar."""

from django.http import HttpRequest, HttpResponse

from campaign import limits
from campaign.forms.base import Values
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, posted_data
from skills.forms.notes import NoteForm
from skills.selectors.notes import note_of
from skills.services.notes import write_note


@referee_required
def write(request: HttpRequest, member: Member) -> HttpResponse:
    def save(values: Values) -> str:
        secret = values["visibility"] == "secret"
        note = note_of(write_note(member=member, text=values["text"], secret=secret, day=values["day"]))
        date = member.campaign.almanac.date(note.day).text
        return f"Noted for {date}. {'Only referees see it' if secret else 'Everyone sees it'}."

    form = NoteForm(member, posted_data(request), _linked_day(request))
    return dialog(request, form, save, title="Write a note", submit="Write it")


def _linked_day(request: HttpRequest) -> int | None:
    """The day that a link from the calendar names, if it is one of the campaign's."""
    try:
        day = int(request.GET.get("day", ""))
    except ValueError:
        return None
    return day if 0 <= day <= limits.LAST_DAY else None
