"""Campaigns, their date, their log and their files."""

from typing import Any

from django.http import HttpResponse
from ninja import File, Router, UploadedFile
from typing_extensions import TypedDict

from campaign import files, limits
from campaign.calendars import formats
from campaign.forms.uploads import read_upload
from campaign.services import campaigns
from skills.api import bodies, replies
from skills.api.base import ApiRequest, act_once_per_key, idempotent
from skills.selectors import log
from skills.selectors.campaign_rules import rules_file
from skills.services import advance_training, notes, undoing
from skills.services.setup import starting
from skills.services.setup.changing_rules import upload_rules
from skills.services.setup.configuring import configure_campaign
from skills.services.training.outlook import preview_advance
from skills.transfer.campaign_file import exporting
from skills.transfer.campaign_file.importing import PreparedImport

LONGEST_PAGE = 1_000
# The routes of `site` name no campaign. Those of `router` are mounted under the path of one.
site = Router(tags=["Campaigns"])
router = Router(tags=["Campaigns"])


class Log(TypedDict):
    items: list[replies.Entry]
    count: int
    older: str | None


class Rank(TypedDict):
    day: int
    text: str


class DayNote(TypedDict):
    id: str
    day: int
    text: str
    secret: bool


class Outlook(TypedDict):
    day: int
    date: replies.Date
    ranks: list[Rank]
    notes: list[DayNote]
    voided: list[replies.Entry]
    voided_count: int


@site.get("/campaigns", response=list[replies.Campaign], summary="The campaigns where you have a seat")
def campaign_list(request: ApiRequest) -> list[replies.Campaign]:
    return [replies.campaign(seat) for seat in request.auth.seats.select_related("campaign").order_by("pk")]


@site.post("/campaigns", response=replies.Campaign, summary="Start a campaign")
@idempotent
def campaign_create(request: ApiRequest, body: bodies.NewCampaign) -> replies.Campaign:
    return replies.campaign(starting.start_campaign(user=request.auth, **body.model_dump()))


@site.post("/campaigns/import", response=replies.Campaign, summary="Make a new campaign from an export")
def campaign_import(request: ApiRequest, file: File[UploadedFile]) -> replies.Campaign:
    campaigns.require_creator(request.auth)
    content = read_upload(file, limits.CAMPAIGN_BYTES)
    prepared = PreparedImport(content)
    return act_once_per_key(request, content, lambda: replies.campaign(prepared.save(user=request.auth)))


@router.get("", response=replies.Campaign, summary="One campaign")
def campaign_read(request: ApiRequest) -> replies.Campaign:
    return replies.campaign(request.member)


@router.patch("", response=replies.Campaign, summary="Change its name or settings")
@idempotent
def campaign_change(request: ApiRequest, body: bodies.CampaignChanges) -> replies.Campaign:
    configure_campaign(member=request.member, **body.model_dump())
    return replies.campaign(request.member)


@router.get("/rules", response=dict, summary="The rules file: the system, tables, skills and other lists")
def rules_read(request: ApiRequest) -> dict[str, Any]:
    return rules_file(request.member)


@router.put("/rules", response=dict, summary="Replace the rules with those of a rules file")
@idempotent
def rules_replace(request: ApiRequest, body: bodies.RulesFile) -> dict[str, Any]:
    upload_rules(member=request.member, file=body.root)
    return rules_file(request.member)


@router.get("/export", response=dict, summary="The whole campaign, as one file")
def campaign_export(request: ApiRequest) -> HttpResponse:
    return HttpResponse(exporting.export(member=request.member), "application/json")


@router.get("/date", response=replies.Date, summary="The date of today plus some days")
def date_read(request: ApiRequest, plus: int = 0) -> replies.Date:
    campaign = request.member.campaign
    limits.within(plus, "plus", -limits.LAST_DAY, limits.LAST_DAY)
    return replies.date(campaign.almanac.date(campaign.day + plus))


@router.post("/calendar", response=replies.Noted, summary="Take the calendar and today’s date from another tool’s file")
def calendar_import(request: ApiRequest, file: File[UploadedFile]) -> replies.Noted:
    member = request.member
    member.require_referee("change the calendar")
    content = read_upload(file)
    found, *others = formats.read(files.text_of(content))

    def adopt() -> replies.Noted:
        campaigns.set_calendar(member=member, calendar=found.calendar, today=found.today)
        left_out = (*found.left_out, *(f"the calendar {other.name}" for other in others))
        return {**replies.campaign(member), "notes": [f"Left out: {what}." for what in left_out]}

    return act_once_per_key(request, content, adopt)


@router.post("/time", response=replies.Noted, summary="Move the date; going back voids later facts")
@idempotent
def time_move(request: ApiRequest, body: bodies.Move) -> replies.Noted:
    return _with_news(request, advance_training(member=request.member, **body.model_dump()))


@router.get("/time/preview", response=Outlook, summary="What moving the date would do")
def time_preview(request: ApiRequest, days: int) -> Outlook:
    member = request.member
    outlook = preview_advance(member=member, days=days)
    return Outlook(
        day=outlook.day,
        date=replies.date(member.campaign.almanac.date(outlook.day)),
        ranks=[Rank(day=day, text=text) for day, text in outlook.ranks],
        notes=[DayNote(id=note.id, day=note.day, text=note.text, secret=note.secret) for note in outlook.notes],
        voided=[replies.entry(member, line) for line in outlook.voided],
        voided_count=outlook.voided_count,
    )


@router.post(
    "/undo",
    response=replies.Noted,
    summary="Take back the latest change to time, training, ranks, gold, rules or the calendar",
)
@idempotent
def time_undo(request: ApiRequest) -> replies.Noted:
    return _with_news(request, undoing.undo(member=request.member))


@router.post("/redo", response=replies.Noted, summary="Take back the latest undo")
@idempotent
def time_redo(request: ApiRequest) -> replies.Noted:
    return _with_news(request, undoing.redo(member=request.member))


@router.get("/log", response=Log, summary="The log, newest first; pass `older` back as `before` for the next page")
def log_read(
    request: ApiRequest,
    limit: int = log.PAGE,
    before: str = "",
    character: str = "",
    skill: str = "",
    kind: str = "",
    q: str = "",
) -> Log:
    member = request.member
    entries = log.matching(member, character=character, skill=skill, kind=kind, q=q)
    limit = min(limits.within(limit, "limit", 0, 2**31), LONGEST_PAGE)
    page = log.page(member, entries, before=before, limit=limit)
    return Log(items=[replies.entry(member, line) for line in page.lines], count=entries.count(), older=page.older)


@router.post("/notes", response=replies.Entry, summary="Write a note on any day of the calendar")
@idempotent
def note_write(request: ApiRequest, body: bodies.NewNote) -> replies.Entry:
    member = request.member
    entry = notes.write_note(member=member, text=body.text, secret=body.visibility == "secret", day=body.day)
    return replies.entry(member, log.lines_of(member, [entry])[0])


@router.post("/log/{entry}/void", response=replies.Noted, summary="Void one course, rank, payment, absence or note")
@idempotent
def log_void(request: ApiRequest, entry: str) -> replies.Noted:
    return _with_news(request, undoing.void(member=request.member, entry=entry))


@router.post(
    "/log/{entry}/restore", response=replies.Noted, summary="Bring back a void entry, or what an entry declined"
)
@idempotent
def log_restore(request: ApiRequest, entry: str) -> replies.Noted:
    return _with_news(request, undoing.restore(member=request.member, entry=entry))


def _with_news(request: ApiRequest, news: str) -> replies.Noted:
    return {**replies.campaign(request.member), "notes": [news] if news else []}
