"""Editing the calendar, and importing one from another tool. An import opens in the editor, as its preview."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign import files
from campaign.calendars import formats
from campaign.calendars.almanac import Almanac
from campaign.calendars.formats.imported import ImportedCalendar
from campaign.calendars.months import month_view
from campaign.calendars.presets import PRESETS
from campaign.errors import Refusal
from campaign.models import Member
from campaign.services import campaigns
from campaign.views.calendar_forms import Editor
from campaign.views.dialogs import Values, sent
from campaign.views.guards import is_htmx, refereeing
from campaign.views.replies import act_once, done
from campaign.views.uploads import UploadForm, carried, carry


class CalendarFileForm(UploadForm):
    file = forms.FileField(label="The calendar’s JSON file", required=False, allow_empty_file=True)


def _page(request: HttpRequest, editor: Editor, status: int = 200, **context: object) -> HttpResponse:
    almanac = editor.almanac()
    preview: Values = {"today": almanac.date(0), "month": month_view(almanac, 0)} if almanac else {}
    template = "calendar/preview.html" if is_htmx(request) else "calendar/editor.html"
    return render(request, template, {"editor": editor, "presets": PRESETS, **preview, **context}, status=status)


@refereeing
def edit(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    if request.method != "POST":
        preset = PRESETS.get(request.GET.get("preset", ""))
        return _page(
            request, Editor.of(Almanac(preset.calendar, preset.epoch) if preset else campaign.almanac, campaign.day)
        )
    editor = Editor.posted(request.POST)
    if "save" not in request.POST or "preview" in request.POST:
        return _page(request, editor)
    if not (almanac := editor.almanac()):
        return _page(request, editor, 422)
    act_once(request, lambda: campaigns.set_calendar(member=member, calendar=almanac.calendar, today=almanac.epoch))
    return done(request, f"The calendar is saved. Today is {almanac.date(0).full}.", to=campaign.url("calendar"))


@refereeing
def bring(request: HttpRequest, member: Member) -> HttpResponse:
    """A file with several calendars first asks which."""
    form, found = CalendarFileForm(sent(request), request.FILES or None), []
    if "chosen" in request.POST:
        found = [carried(ImportedCalendar, request.POST["chosen"])]
    elif form.is_valid():
        try:
            found = formats.read(files.text_of(form.contents()[0]))
        except Refusal as refusal:
            form.refuse(refusal)
    if len(found) == 1:
        return _page(request, Editor.of(Almanac(found[0].calendar, found[0].today), 0), found=found[0])
    context = {"form": form, "choices": [(each, carry(ImportedCalendar, each)) for each in found]}
    return render(request, "calendar/import.html", context, status=422 if form.errors else 200)
