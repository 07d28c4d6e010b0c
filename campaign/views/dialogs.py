"""One way to show a form: in a dialog under htmx, and as a page of its own without."""

from collections.abc import Callable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.errors import Forbidden, Refusal
from campaign.views import replies
from campaign.views.forms import Form
from campaign.views.guards import is_htmx

Values = dict[str, Any]


def show(request: HttpRequest, template: str, context: Mapping[str, Any], status: int = 200) -> HttpResponse:
    frame = "parts/dialog.html" if is_htmx(request) else "panel.html"
    return render(request, template, {"frame": frame, **context}, status=status)


def sent(request: HttpRequest) -> Any:
    """What to bind a form to."""
    return request.POST if request.method == "POST" else None


def dialog(
    request: HttpRequest,
    form: Form,
    act: Callable[[Values], Any],
    *,
    then: Callable[[Any], HttpResponse] | None = None,
    preview: Callable[[Values], Values] | None = None,
    keyed: bool = True,
    template: str = "form.html",
    **context: Any,
) -> HttpResponse:
    """Shows the form until `act` accepts it. `act` returns a message, or plain JSON for `then` to answer with.

    `preview` gives the context for `preview_template`, which follows the form as it is filled in.
    A form whose reply holds a secret is not `keyed`, since keyed replies are stored.
    """
    previewing = "preview" in request.POST
    refused = None
    if request.method == "POST" and not previewing and form.is_valid():
        try:
            values = form.cleaned_data
            reply = replies.act_once(request, lambda: act(values)) if keyed else act(values)
        except Forbidden:
            raise
        except Refusal as refusal:
            refused = refusal
        else:
            member = getattr(request, "member", None)
            back = context.get("back") or (member.campaign.get_absolute_url() if member else "/")
            return then(reply) if then else replies.done(request, reply or "", back=back)
    context |= {"form": form, **(_previewed(form, preview) if preview else {})}
    if refused:
        form.refuse(refused)
    if previewing and preview and is_htmx(request):
        return render(request, "parts/preview.html", context)
    return show(request, template, context, 422 if form.errors and not previewing else 200)


def _previewed(form: Form, preview: Callable[[Values], Values]) -> Values:
    if not form.is_valid():
        faults = (error for errors in form.errors.as_data().values() for error in errors if error.code != "required")
        return {"hindrance": " ".join(message for error in faults for message in error.messages)}
    try:
        return {"preview": preview(form.cleaned_data)}
    except Refusal as refusal:
        return {"hindrance": refusal.message}
