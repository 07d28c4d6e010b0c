"""The owner's page of backups."""

from datetime import datetime, timedelta

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince
from django.views.decorators.http import require_POST, require_safe

from campaign.errors import Missing
from campaign.hosting import backups, daily_backups, restoring, terminal
from campaign.models import User
from campaign.views.decorators import owner_required
from campaign.views.replies import reply_done

GONE = "There is no such backup. A newer one may have taken its place."


@require_safe
@owner_required
def page(request: HttpRequest, user: User) -> HttpResponse:
    kept = backups.kept()
    failure = daily_backups.standing_failure()
    context = {
        "obstacle": backups.obstacle(),
        "backups": kept,
        "last_made": kept and _ago(kept[0].made),
        "failure": failure,
        "last_failed": failure and _ago(failure.when),
        "folder": backups.folder(),
        "restore_command": backups.is_sqlite() and terminal.site_command("restore", "FILE"),
        "as_they_were": restoring.AS_THEY_WERE,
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
    daily_backups.back_up(backups.Occasion.ON_REQUEST)
    return reply_done(request, "The site is backed up.", back=reverse("backups"))


@require_safe
@owner_required
def download(request: HttpRequest, user: User, backup: str) -> FileResponse:
    files = {each.file.name: each.file for each in backups.kept()}
    try:
        opened = files[backup].open("rb")
    except (KeyError, FileNotFoundError):
        raise Missing(GONE) from None
    return FileResponse(opened, as_attachment=True, filename=f"journeyman-{backup}")
