"""Reading a typed date, editing the calendar, and importing one. An import opens in the editor, as its preview."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape

from campaign import files
from campaign.calendars import formats
from campaign.calendars.almanac import Almanac
from campaign.calendars.formats.imported import ImportedCalendar
from campaign.calendars.months import month_view
from campaign.calendars.presets import PRESETS
from campaign.errors import Clash, Refusal
from campaign.forms.calendar_draft import CalendarDraft
from campaign.forms.calendar_editor import CalendarEditor
from campaign.forms.calendar_file import CalendarFileForm
from campaign.forms.calendar_reading import reading_of
from campaign.forms.uploads import read_from_last_step, sign_for_next_step
from campaign.models import Campaign, Member
from campaign.services import campaigns
from campaign.views.decorators import is_htmx, referee_required, seat_required
from campaign.views.dialogs import posted_data
from campaign.views.replies import reply_done, submit_once


@seat_required
def read(request: HttpRequest, member: Member) -> HttpResponse:
    return HttpResponse(escape(reading_of(request.GET, member.campaign)))


@referee_required
def edit(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    if request.method != "POST":
        preset = PRESETS.get(request.GET.get("preset", ""))
        almanac = Almanac(preset.calendar, preset.epoch) if preset else campaign.almanac
        return _show_editor(request, campaign, CalendarDraft.starting_from(almanac, campaign))
    draft = CalendarDraft.posted(request.POST, campaign)
    if "save" in request.POST and "preview" not in request.POST:
        return _save(request, member, draft)
    try:
        draft.press(request.POST.get("edit", ""))
    except Refusal as refusal:
        return _show_editor(request, campaign, draft, refusal=refusal, status=refusal.status)
    return _show_editor(request, campaign, draft)


def _save(request: HttpRequest, member: Member, draft: CalendarDraft) -> HttpResponse:
    campaign = member.campaign
    almanac = CalendarEditor(draft, campaign.day).almanac
    if almanac is None:
        return _show_editor(request, campaign, draft, status=Refusal.status)

    def save() -> str:
        origin = draft.origin
        if campaigns.edit_calendar(member=member, almanac=almanac, replacing=origin.replacing, dated_on=origin.day):
            return f"The calendar is saved. Today is {member.campaign.today.full}."
        return f"There was no change to save. Today is {member.campaign.today.full}."

    try:
        message = submit_once(request, save)
    except Clash as clash:
        draft.acknowledge_clash(campaign)
        return _show_editor(request, campaign, draft, refusal=clash, status=clash.status)
    return reply_done(request, message, to=campaign.url("calendar"))


@referee_required
def import_file(request: HttpRequest, member: Member) -> HttpResponse:
    """If the file holds several calendars, the referee is first asked which."""
    form = CalendarFileForm(posted_data(request), request.FILES or None)
    calendars = []
    if "chosen" in request.POST:
        calendars = [read_from_last_step(ImportedCalendar, request.POST["chosen"])]
    elif form.is_valid():
        try:
            calendars = formats.read(files.text_of(form.contents()[0]))
        except Refusal as refusal:
            form.refuse(refusal)
    if len(calendars) == 1:
        return _preview_import(request, member.campaign, calendars[0])
    choices = [(imported.name, sign_for_next_step(ImportedCalendar, imported)) for imported in calendars]
    status = Refusal.status if form.errors else 200
    return render(request, "calendar/import.html", {"form": form, "choices": choices}, status=status)


def _preview_import(request: HttpRequest, campaign: Campaign, imported: ImportedCalendar) -> HttpResponse:
    almanac = Almanac(imported.calendar, epoch=imported.today - campaign.day)
    return _show_editor(request, campaign, CalendarDraft.starting_from(almanac, campaign), imported=imported)


def _show_editor(
    request: HttpRequest,
    campaign: Campaign,
    draft: CalendarDraft,
    *,
    imported: ImportedCalendar | None = None,
    refusal: Refusal | None = None,
    status: int = 200,
) -> HttpResponse:
    """Under htmx, only the preview is sent."""
    editor = CalendarEditor(draft, campaign.day)
    context = {"editor": editor, "presets": PRESETS, "imported": imported, "refusal": refusal}
    if editor.almanac:
        context["today"] = editor.almanac.date(campaign.day)
        context["month"] = month_view(editor.almanac, campaign.day)
    template = "calendar/preview.html" if is_htmx(request) else "calendar/editor.html"
    return render(request, template, context, status=status)
