"""Connecting, testing and disconnecting a campaign's Discord webhook."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, posted_data
from campaign.views.replies import reply_to_tap
from campaign.wording import counted
from skills.forms.campaigns import WebhookForm
from skills.selectors.discord import posting_of
from skills.services.setup import webhooks


@referee_required
def connect(request: HttpRequest, member: Member) -> HttpResponse:
    lead = "In the channel’s settings, open Integrations, make a webhook and copy its address."
    posting = posting_of(member)
    if posting and posting.waiting:
        lead += f" The {counted(posting.waiting, 'waiting post')} will go to it, unless you disconnect first."
    return dialog(
        request,
        WebhookForm(posted_data(request)),
        lambda values: webhooks.connect(member=member, **values),
        title="Post to Discord",
        lead=lead,
        submit="Connect",
        back=member.campaign.url("settings"),
    )


@require_POST
@referee_required
def send_test(request: HttpRequest, member: Member) -> HttpResponse:
    return reply_to_tap(request, lambda: webhooks.send_test(member=member))


@require_POST
@referee_required
def disconnect(request: HttpRequest, member: Member) -> HttpResponse:
    return reply_to_tap(request, lambda: webhooks.disconnect(member=member))
