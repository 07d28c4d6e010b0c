"""Undo and redo, and voiding or restoring one entry. Each first says what it would change."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from campaign.errors import Refusal
from campaign.forms.base import Form, Values
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, posted_data, show_dialog
from skills.forms.undoing import ExpectedEntryForm
from skills.models import Kind
from skills.selectors.log import lines_of
from skills.selectors.secrecy.entries import find_entry
from skills.services import undoing
from skills.services.writing import rehearsal

MOST_LINES_QUOTED = 3


def _outlook(request: HttpRequest, member: Member, act: Callable[[Member], object]) -> Values:
    """What the act would change, or why it cannot be done. It is worked out only as the dialog opens."""
    if request.method == "POST":
        return {}
    try:
        return {"effects": rehearsal.preview_effects(member=member, act=act)}
    except Refusal as refusal:
        return {"obstacle": refusal.message}


def _in_short(sentences: list[str]) -> str:
    more = len(sentences) - MOST_LINES_QUOTED
    return " ".join(sentences if more <= 1 else [*sentences[:MOST_LINES_QUOTED], f"And {more:,} more lines."])


@referee_required
def undo(request: HttpRequest, member: Member) -> HttpResponse:
    lines = lines_of(member, undoing.last_change(member=member))
    can_redo = request.method != "POST" and undoing.last_undo(member=member) is not None
    if not lines and request.method != "POST":
        return show_dialog(request, "log/nothing-to-undo.html", {"title": "Nothing to undo", "can_redo": can_redo})
    return dialog(
        request,
        ExpectedEntryForm(posted_data(request), initial={"expected": lines[0].id if lines else ""}),
        lambda values: f"Undone. {undoing.undo(member=member, **values)}".strip(),
        template="log/take-back.html",
        title="Undo the last change",
        quote=_in_short([line.text for line in lines if line.kind != Kind.TRAVEL]),
        lead="Any rolls that it made become void."
        if any(line.passing for line in lines)
        else "Rolls stay as they are.",
        submit="Undo it",
        can_redo=can_redo,
        **_outlook(request, member, lambda stand_in: undoing.undo(member=stand_in)),
    )


@referee_required
def redo(request: HttpRequest, member: Member) -> HttpResponse:
    undone = undoing.last_undo(member=member)
    if undone is None and request.method != "POST":
        lead = "An undo can be redone until something else changes. After that, restore its entry from the log."
        return show_dialog(request, "parts/told.html", {"title": "Nothing to redo", "lead": lead})
    return dialog(
        request,
        ExpectedEntryForm(posted_data(request), initial={"expected": undone.uid if undone else ""}),
        lambda values: f"Redone. {undoing.redo(member=member, **values)}".strip(),
        template="log/take-back.html",
        title="Redo what was undone",
        quote=lines_of(member, [undone])[0].text if undone else "",
        submit="Redo it",
        **_outlook(request, member, lambda stand_in: undoing.redo(member=stand_in)),
    )


@referee_required
def void(request: HttpRequest, member: Member, entry: str) -> HttpResponse:
    return dialog(
        request,
        Form(posted_data(request)),
        lambda _: undoing.void(member=member, entry=entry),
        template="log/take-back.html",
        title="Void this entry",
        quote=lines_of(member, [find_entry(member, entry)])[0].text,
        lead="It stops counting, and stays in the log, struck out. You can restore it from there.",
        submit="Void it",
        **_outlook(request, member, lambda stand_in: undoing.void(member=stand_in, entry=entry)),
    )


@referee_required
def restore(request: HttpRequest, member: Member, entry: str) -> HttpResponse:
    (line,) = lines_of(member, [find_entry(member, entry)])
    return dialog(
        request,
        Form(posted_data(request)),
        lambda _: f"Restored. {undoing.restore(member=member, entry=entry)}".strip(),
        template="log/take-back.html",
        title="Restore this entry" if line.void else "Restore the request",
        quote=line.text,
        lead="It will count again." if line.void else "The request will wait for an answer again.",
        submit="Restore it",
        **_outlook(request, member, lambda stand_in: undoing.restore(member=stand_in, entry=entry)),
    )
