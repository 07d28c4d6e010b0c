"""A button that takes something away first says what, and acts only on the warning that was read."""

from collections.abc import Callable
from contextlib import suppress

from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.forms.base import Form
from campaign.ids import digest
from campaign.views import replies
from campaign.views.dialogs import show_dialog

CHANGED = "Things have changed since you opened this, so nothing is done yet."


class Unwarned(Exception):
    """The person has not read what this act would now take away."""


class WarningForm(Form):
    warned_of = forms.CharField(widget=forms.HiddenInput, required=False)


def after_warning(
    request: HttpRequest,
    warn: Callable[[], str],
    act: Callable[[], str | None],
    *,
    then: Callable[[str], HttpResponse],
    keyed: bool = True,
    title: str,
    submit: str,
) -> HttpResponse:
    """`warn` says what `act` would take away. If that is nothing, one tap is enough.

    `then` answers with the text that `act` returns. Where that is a secret the form is not `keyed`, since keyed
    replies are stored.
    """

    def act_if_warned() -> str:
        warning = warn()
        if warning and digest(warning) != request.POST.get("warned_of"):
            raise Unwarned
        return act() or ""

    if request.method == "POST":
        with suppress(Unwarned):
            return then(replies.submit_once(request, act_if_warned) if keyed else act_if_warned())
    warning = warn()
    form = WarningForm(initial={"warned_of": digest(warning)})
    lead = f"{CHANGED} {warning}" if "warned_of" in request.POST else warning
    return show_dialog(request, "form.html", {"form": form, "lead": lead, "title": title, "submit": submit})
