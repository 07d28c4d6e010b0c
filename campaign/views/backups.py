"""The owner's page of backups."""

from datetime import datetime, timedelta

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince
from django.views.decorators.http import require_POST, require_safe

from campaign.errors import Missing, Refusal
from campaign.forms.base import Values
from campaign.hosting import backups, daily_backups, terminal
from campaign.models import User
from campaign.views.decorators import owner_required
from campaign.views.replies import reply_done

GONE = "There is no such backup. A newer one may have taken its place."


@require_safe
@owner_required
def page(request: HttpRequest, user: User) -> HttpResponse:
    context: Values = {"are_possible": backups.are_possible()}
    if backups.are_possible():
        kept = backups.kept()
        failure = daily_backups.standing_failure()
        context |= {
            "backups": kept,
            "last_made": kept and _ago(kept[0].made),
            "failure": failure,
            "last_failed": failure and _ago(failure.when),
            "folder": backups.folder(),
            "command": terminal.command(),
            "days_kept": daily_backups.DAYS_KEPT,
            "weeks_kept": daily_backups.WEEKS_KEPT,
            "others_kept": daily_backups.OTHERS_KEPT,
        }
    return render(request, "owner/backups.html", context)


def _ago(moment: datetime) -> str:
    if timezone.now() - moment < timedelta(minutes=1):
        return "just now"
    return f"{timesince(moment, depth=1)} ago"


@require_POST
@owner_required
def back_up_now(request: HttpRequest, user: User) -> HttpResponse:
    if not backups.are_possible():
        raise Refusal("This site runs on PostgreSQL. Back it up with pg_dump.")
    daily_backups.back_up(backups.Occasion.ON_REQUEST)
    return reply_done(request, "The site is backed up.", back=reverse("backups"))


@require_safe
@owner_required
def download(request: HttpRequest, user: User, backup: str) -> FileResponse:
    files = {each.file.stem: each.file for each in backups.kept()}
    try:
        opened = files[backup].open("rb")
    except (KeyError, FileNotFoundError):
        raise Missing(GONE) from None
    name = f"journeyman-{backup}.sqlite3"
    return FileResponse(opened, as_attachment=True, filename=name, content_type="application/vnd.sqlite3")
