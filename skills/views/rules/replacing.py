"""Taking rules from a preset, a book or a file, and downloading them as a file."""

import json
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.forms.base import Form, Values
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, posted_data
from campaign.views.replies import reply_done
from skills.forms.rules.replacing import BookForm, PresetForm, RulesFileForm
from skills.selectors.campaign_rules import rules_file
from skills.selectors.parties import roster_of
from skills.services.setup import changing_rules
from skills.views.rules.consequences import consequences
from skills.views.transfer import as_download

CAN_BE_UNDONE = "Past rolls and begun courses stay as they are, and Undo on the table takes this back."


@referee_required
def switch_preset(request: HttpRequest, member: Member) -> HttpResponse:
    return _replace(
        request,
        member,
        PresetForm(posted_data(request)),
        lambda seat, values: changing_rules.switch_preset(member=seat, preset=values["preset"]),
        title="Switch to another system",
        lead="It replaces the roll, the ranks, the points and the notes. Characters keep their places on the ladder.",
        submit="Switch",
    )


@referee_required
def use_book(request: HttpRequest, member: Member) -> HttpResponse:
    preset = roster_of(member).rules.preset
    form = BookForm(preset, posted_data(request))
    return _replace(
        request,
        member,
        form,
        lambda seat, values: changing_rules.use_book(
            member=seat, book=values["book"], thieves=form.wants_thieves(preset)
        ),
        title="Use a book",
        lead="Its tables replace any other book’s. Lines of your own stay, unless this book has them too.",
        submit="Use this book",
    )


@referee_required
def upload(request: HttpRequest, member: Member) -> HttpResponse:
    return _replace(
        request,
        member,
        RulesFileForm(posted_data(request), request.FILES or None),
        lambda seat, values: changing_rules.upload_rules(member=seat, file=values["parsed"]),
        template="settings/rules/upload.html",
        title="Upload rules",
    )


@referee_required
def download(request: HttpRequest, member: Member) -> HttpResponse:
    content = json.dumps(rules_file(member), ensure_ascii=False, indent=1).encode()
    return as_download(member, content, ".rules.json", "application/json")


def _replace(
    request: HttpRequest, member: Member, form: Form, act: Callable[[Member, Values], str], **context: Any
) -> HttpResponse:
    def warn(values: Values) -> Values:
        return {"effects": consequences(member, lambda seat: act(seat, values)), "sentences": [CAN_BE_UNDONE]}

    return dialog(
        request,
        form,
        lambda values: f"The rules are saved. {act(member, values)}".strip(),
        then=lambda message: reply_done(request, message, to=member.campaign.url("settings")),
        warn=warn,
        **context,
    )
